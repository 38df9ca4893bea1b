#include "recorder.hpp"

#include <algorithm>
#include <utility>

namespace stealth {

ai::DebugSink Recorder::sink(std::uint32_t subject) {
    const ai::Layers wanted{ai::Layer::Senses, ai::Layer::Navigation, layers::trails};
    return ai::DebugSink(this_tick_, wanted).about(subject);
}

void Recorder::add(Event event) { events_.push_back(std::move(event)); }

void Recorder::end_tick() {
    const std::span<const Event> latest = events().subspan(earlier_events_);
    for (const ai::DebugShape& shape : this_tick_) {
        const auto is_explained = [&](const Event& event) {
            return event.subject == shape.subject;
        };
        if (shape.layer == layers::trails || std::ranges::any_of(latest, is_explained))
            kept_.push_back(shape);
    }
    this_tick_.clear();
    earlier_events_ = events_.size();
}

}  // namespace stealth

#include "screens/session.hpp"

#include <ostream>

#include "match/log.hpp"
#include "view/compose.hpp"

namespace toroids {

Session::Session(std::shared_ptr<const Content> content, const Setup& setup,
                 std::optional<BrainId> pilot, std::ostream* log)
    : match_(start_match(std::move(content), setup, pilot, report_)),
      autopilot_(
          pilot.value_or(match_.content->assets.ships[match_.content->assets.player_ship].brain)),
      log_(log) {
    if (log_) *log_ << start_line(setup);
    publish({}, {});
}

void Session::tick(const Command& command, ai::Layers overlays, const Quality& quality) {
    toroids::tick(match_, std::span(&command, 1), report_);
    publish(overlays, quality);
}

void Session::publish(ai::Layers overlays, const Quality& quality) {
    if (log_ && !ended_) *log_ << event_lines(match_, report_) << std::flush;
    for (std::string& warning : warnings_in(match_, report_))
        warnings_.push_back(std::move(warning));
    if (match_.world.progress.outcome && !ended_) ended_ = match_.world.now;
    frame_ = compose(match_, report_, overlays);
    scene_.tick(frame_, match_.content->assets, quality);
    report_ = {};
}

void Session::refresh(ai::Layers overlays) { frame_ = compose(match_, {}, overlays); }

void Session::toggle_autopilot() {
    if (match_.pilots.empty()) return;
    set_pilot(match_, Seat{}, match_.pilots.front() ? std::nullopt : std::optional(autopilot_),
              report_);
}

std::optional<Ticks> Session::time_since_end() const {
    return ended_ ? std::optional(match_.world.now - *ended_) : std::nullopt;
}

Pen Session::draw(Canvas& canvas, const SceneOptions& options) const {
    return scene_.draw(canvas, frame_, match_.content->assets, options);
}

}  // namespace toroids

// Records the story, and the debug shapes that explain it.
//
// Every agent draws on every tick, as it would for a live overlay. One picture has no room for all
// of that, so the recorder keeps the trails, and the rest only from an agent that has an event.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <toroids/ai/debug/sink.hpp>
#include <vector>

namespace stealth {

namespace ai = toroids::ai;

/// This game's own debug layers.
namespace layers {
inline constexpr ai::Layer pond = ai::custom_layer(0);
inline constexpr ai::Layer walls = ai::custom_layer(1);
inline constexpr ai::Layer door = ai::custom_layer(2);
inline constexpr ai::Layer places = ai::custom_layer(3);
inline constexpr ai::Layer trails = ai::custom_layer(4);
inline constexpr ai::Layer events = ai::custom_layer(5);
}  // namespace layers

struct Event {
    std::uint32_t subject = 0;
    ai::Point at;
    std::string text;
};

class Recorder {
public:
    /// Returns a sink for one agent to draw with.
    ai::DebugSink sink(std::uint32_t subject);
    void add(Event event);
    void end_tick();

    std::span<const Event> events() const { return events_; }
    std::span<const ai::DebugShape> shapes() const { return kept_; }

private:
    std::vector<Event> events_;
    std::size_t earlier_events_ = 0;  // How many of them were before this tick.
    std::vector<ai::DebugShape> this_tick_;
    std::vector<ai::DebugShape> kept_;
};

}  // namespace stealth

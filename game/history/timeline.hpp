// The timeline: a match's events as text, on one track for each ship and squad. It stores names
// rather than indices, so it stays valid after a content reload.
#pragma once

#include <map>

#include "match/match.hpp"

namespace toroids {

/// A ship id or a squad id. The two never collide, because they come from one counter.
enum class TimelineTrackId : std::uint32_t { Level = 0, Last = UINT32_MAX };

template <class Id>
TimelineTrackId track_of(Id id) {
    return static_cast<TimelineTrackId>(id);
}

/// Returns the track's ship. For a squad's track, returns its leader, or else another member.
ShipId ship_for_track(const Match& match, TimelineTrackId track);

struct TimelineEvent {
    enum class Kind : std::uint8_t {
        State,
        Plan,
        Rule,
        Trigger,
        Step,
        Ordered,
        Bark,
        SuppressedBark,
        Hit,
        Exit,
        Edit,
        /// A step has ended with no new one, or an interrupted step has carried on. `name` is the
        /// step or the state that is now running.
        Resume
    };

    Kind kind = Kind::State;
    TimelineTrackId track{};
    std::string name;    ///< The name of a goal, rule, bark concept etc., or a state's path.
    std::string detail;  ///< The reason, or the text of a bark.
    std::string previous_state;  ///< For a state change, the state that was left.
    Ticks at;                    ///< The first tick on which the result is visible.
    bool by_edit = false;

    /// Returns text such as "Chase > Attack/Charge: it sees the enemy".
    std::string text() const;
    /// Whether the event starts a bar on its track. A bar lasts until the next one starts.
    bool starts_bar() const {
        return kind == Kind::State || kind == Kind::Step || kind == Kind::Resume;
    }
};

/// Returns the timeline events of the tick or edit that has just produced `report`.
std::vector<TimelineEvent> timeline_events_in(const Match& match, const TickReport& report);

struct Breakpoint {
    TimelineEvent::Kind kind = TimelineEvent::Kind::State;
    std::string name;                      ///< If empty, matches any event of that kind.
    std::optional<TimelineTrackId> track;  ///< If empty, matches any track.

    /// A state breakpoint is hit on entry to the state, including entry to one of its substates
    /// from outside it.
    bool is_hit_by(const TimelineEvent& event) const;
    friend bool operator==(const Breakpoint&, const Breakpoint&) = default;
};

struct TimelineTrack {
    std::string name;
    std::optional<ShipIdentity> ship;
    Ticks began;
    std::optional<Ticks> ended;
    std::vector<TimelineEvent> events;  ///< In time order.

    /// Returns the events up to and including `tick`.
    std::span<const TimelineEvent> events_until(Ticks tick) const;
    /// Returns the event that started the bar at `tick`, or null if there is no bar.
    const TimelineEvent* bar_at(Ticks tick) const;
};

class Timeline {
public:
    const std::map<TimelineTrackId, TimelineTrack>& tracks() const { return tracks_; }

    void record(const Match& match, std::span<const TimelineEvent> events);
    /// Erases the events after `tick`, and those that edits caused on `tick`.
    void erase_after(Ticks tick);
    void erase_before(Ticks tick);

private:
    std::map<TimelineTrackId, TimelineTrack> tracks_{{TimelineTrackId::Level, {.name = "Level"}}};
};

}  // namespace toroids

// What happened to whom, and when: the trace, in words, on a track for each ship and squad. It
// holds names and not indices, so it outlasts a reload.
#pragma once

#include <map>

#include "match/match.hpp"

namespace toroids {

/// A ship's id or a squad's, as they come from one counter.
enum class TrackId : std::uint32_t { Level = 0, Last = UINT32_MAX };

template <class Id>
TrackId track_of(Id id) {
    return static_cast<TrackId>(id);
}

/// The ship itself, or one that can stand for a squad: its leader, if it has one.
ShipId ship_for(const Match& match, TrackId track);

struct TimelineEvent {
    enum class Kind : std::uint8_t {
        State,
        Plan,
        Rule,
        Trigger,
        Step,
        Ordered,
        Bark,
        Unsaid,
        Hit,
        Exit,
        Edit
    };

    Kind kind = Kind::State;
    TrackId track{};
    std::string name;    ///< a state's path, a goal, a rule, a concept...
    std::string detail;  ///< why, or what was said
    std::string before;  ///< the state that it left
    Ticks at;            ///< the first tick on which the result shows
    bool by_edit = false;

    /// "Chase > Attack/Charge: it sees the enemy".
    std::string text() const;
};

/// Those of the tick, or the edit, that has just produced `report`.
std::vector<TimelineEvent> happenings_in(const Match& match, const TickReport& report);

struct Breakpoint {
    TimelineEvent::Kind kind = TimelineEvent::Kind::State;
    std::string name;              ///< with none, any of that kind
    std::optional<TrackId> track;  ///< with none, anybody's

    /// A state is hit on the way in, also when that is through one of its children.
    bool is_hit_by(const TimelineEvent& happening) const;
    friend bool operator==(const Breakpoint&, const Breakpoint&) = default;
};

struct TimelineTrack {
    std::string name;
    std::optional<ShipIdentity> ship;
    Ticks began;
    std::optional<Ticks> ended;
    std::vector<TimelineEvent> happenings;  ///< in order

    /// Those up to and on that tick.
    std::span<const TimelineEvent> until(Ticks tick) const;
};

class Timeline {
public:
    const std::map<TrackId, TimelineTrack>& tracks() const { return tracks_; }

    void note(const Match& match, std::span<const TimelineEvent> happenings);
    /// And the edits that were made on that tick.
    void forget_after(Ticks tick);
    void forget_before(Ticks tick);

private:
    std::map<TrackId, TimelineTrack> tracks_{{TrackId::Level, {.name = "Level"}}};
};

}  // namespace toroids

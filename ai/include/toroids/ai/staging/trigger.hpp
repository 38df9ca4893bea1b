// Level triggers: they decide when something should happen. The caller decides what happens.
//
// A trigger has a place, a delay and a condition, and fires when all three are satisfied. Leave out
// the place to make a timer, or a test of any count or fact.
#pragma once

#include <optional>
#include <span>
#include <variant>

#include "toroids/ai/core/ticks.hpp"
#include "toroids/ai/knowledge/condition.hpp"
#include "toroids/ai/space/casts.hpp"

namespace toroids::ai {

/// One tick's movement, by the shortest path. Places are tested against the whole segment,
/// so a fast mover cannot tunnel through one.
struct SweptMove {
    Point from;
    Point to;
};

struct Anywhere {};
/// A line trigger: it fires when something crosses the line.
struct Tripwire {
    Segment line;
};
struct Zone {
    Point centre;
    float radius = 0;
};
using TriggerPlace = std::variant<Anywhere, Tripwire, Zone>;

/// Whether the move crosses the wire. Of consecutive moves over a wire, exactly one crosses, even
/// if one of them ends on the line.
bool crosses(const Space& space, SweptMove move, const Tripwire& wire);

struct Trigger {
    TriggerPlace place;
    Ticks after;  ///< The minimum time since the trigger was armed.
    Condition when;
    /// If set, the trigger re-arms on firing and waits this long. Otherwise it fires once.
    std::optional<Ticks> every;
};

/// Throws std::invalid_argument if a time is negative, a zone's radius is negative or NaN, or a
/// wire has no length or is longer than 16 diagonals of the space. poll() is safe with any trigger:
/// one with such a place never fires.
void validate(const Trigger& trigger, const Space& space);

struct TriggerState {
    std::optional<Ticks> armed;  ///< When the trigger was armed. The caller sets this.
    std::optional<Ticks> fired;  ///< When the trigger last fired.
};

/// Call once per tick, with the moves of everything that can set the trigger off. Returns whether
/// it fires.
bool poll(const Space& space, const Trigger& trigger, TriggerState& state,
          std::span<const SweptMove> moves, const Blackboard& facts, Ticks now);

}  // namespace toroids::ai

// Triggers: when something should happen in a level. What happens is the caller's business.
//
// One trigger is a place, a time and a condition, and fires when all three allow. Leave out the
// place for a timer, or for a test of any count or fact.
#pragma once

#include <optional>
#include <span>
#include <variant>

#include "toroids/ai/core/ticks.hpp"
#include "toroids/ai/knowledge/condition.hpp"
#include "toroids/ai/space/casts.hpp"

namespace toroids::ai {

/// One tick's move, the short way round. Places are tested against all of it, so no speed skips
/// one.
struct SweptMove {
    Point from;
    Point to;
};

struct Anywhere {};
struct Tripwire {
    Segment line;
};
struct Zone {
    Point centre;
    float radius = 0;
};
using TriggerPlace = std::variant<Anywhere, Tripwire, Zone>;

/// Of strides laid end to end, exactly one crosses, even if one of them ends on the line.
bool crosses(const Torus& torus, SweptMove stride, const Tripwire& wire);

struct Trigger {
    TriggerPlace place;
    Ticks after;  ///< the least time since it was armed
    Condition when;
    std::optional<Ticks> every;  ///< it arms again, and waits this long; with none, it fires once
};

struct TriggerState {
    std::optional<Ticks> armed;  ///< since when; the caller arms it
    std::optional<Ticks> fired;  ///< when it last did
};

/// Call once a tick, with the strides of whoever can set it off. Returns whether it fires.
bool poll(const Torus& torus, const Trigger& trigger, TriggerState& state,
          std::span<const SweptMove> strides, const Blackboard& facts, Ticks now);

}  // namespace toroids::ai

// Moving as one. Each tick the anchor goes a little way towards the goal, slowing for stragglers,
// and every post's station is set from it. Two policies, both chosen in data, say how.
#pragma once

#include "toroids/ai/groups/claims.hpp"
#include "toroids/ai/groups/formation.hpp"
#include "toroids/ai/steering/behaviours.hpp"

namespace toroids::ai {

enum class MovementPolicy : std::uint8_t {
    Leader,   ///< the leader is the anchor, and the others keep their offsets from it
    Anchor,   ///< an invisible anchor flies on, even while the leader dodges
    Follow,   ///< the leader is the anchor, and the slots lie along the way that it went
    Body,     ///< one virtual body as wide as the formation, which goes round things whole
    Offsets,  ///< each goes its own way to its slot round the goal
};

enum class ChokepointPolicy : std::uint8_t {
    FallIn,  ///< into a column behind the leader
    Slide,   ///< keep the shape, and slide each slot inward as the walls close in
    Wait,    ///< the anchor waits beyond the gate for the members; with no room there, FallIn
};

struct FormationPolicy {
    MovementPolicy movement = MovementPolicy::Leader;
    ChokepointPolicy chokepoint = ChokepointPolicy::FallIn;
    PathfindingParams wayfinding;
    float gate_range = 400;  ///< how far from a gate it begins to act on it
};

struct FormationGoal {
    std::optional<Mover> goal;  ///< with none, it halts
    bool stops = true;          ///< at the goal, and does not fly through
    float speed = 0;
    std::optional<Angle> face;  ///< by default, the way it is going
    std::optional<Mover> ward;  ///< to form up round: it becomes the anchor, and sets the course
    TrafficSignal signal = TrafficSignal::Go;  ///< for the gate that it is passing
};

/// All that a march reads.
struct FormationContext {
    const NavMap& map;
    std::span<const Gate> gates;
    FormationPolicy drill;
    Limits limits;                     ///< of the slowest member
    std::span<const Member> members;   ///< one for each post, in the same order; at least one
    std::span<const Mover> obstacles;  ///< for a virtual body to go round
    Ticks now;
    float seconds = 0;  ///< that a tick lasts
};

/// Whether the formation should take the shape of a column now. The caller supplies shapes.
bool wants_column(const Formation& formation, const FormationPolicy& drill);

/// Whether the leader's station is only a velocity to fly at, because the anchor is on the leader.
bool is_led(const Formation& formation, const FormationPolicy& drill, const FormationGoal& orders);

void march(Formation& formation, const FormationContext& march, FormationGoal orders);

}  // namespace toroids::ai

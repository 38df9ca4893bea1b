// Formation movement. Each tick the anchor moves a little way towards the goal, slowing for
// stragglers, and every slot's position is set from the anchor. Two policies, both chosen in data,
// control the movement and the passing of chokepoints.
#pragma once

#include "toroids/ai/groups/claims.hpp"
#include "toroids/ai/groups/formation.hpp"
#include "toroids/ai/steering/behaviours.hpp"

namespace toroids::ai {

enum class Movement : std::uint8_t {
    Leader,   ///< The leader is the anchor, and the others keep their offsets from it.
    Anchor,   ///< An invisible anchor flies on, even while the leader dodges.
    Follow,   ///< The leader is the anchor, and the slots lie along its trail.
    Body,     ///< A virtual body as wide as the formation avoids obstacles as a whole.
    Offsets,  ///< Each member finds its own path to its slot round the goal.
};

enum class Chokepoint : std::uint8_t {
    FallIn,  ///< Form a column behind the leader.
    Slide,   ///< Keep the shape, and slide each slot inward as the walls close in.
    Wait,    ///< The anchor waits beyond the gate for the members. With no room there, FallIn.
};

struct FormationPolicy {
    Movement movement = Movement::Leader;
    Chokepoint chokepoint = Chokepoint::FallIn;
    PathfindingParams pathfinding;
    /// The distance from a gate at which the chokepoint policy applies.
    float gate_range = 400;
};

struct FormationGoal {
    std::optional<Mover> goal;  ///< If empty, the formation halts.
    bool stops = true;          ///< Whether to stop at the goal instead of flying through it.
    float speed = 0;
    std::optional<Angle> face;  ///< The heading to hold; by default, the direction of travel.
    /// A ship to form up round. It becomes the anchor, and sets the course.
    std::optional<Mover> escortee;
    Signal signal = Signal::Go;  ///< The signal for the gate being passed.
};

/// The inputs of march().
struct FormationContext {
    const NavMap& map;
    std::span<const Gate> gates;
    FormationPolicy policy;
    Limits limits;                     ///< The limits of the slowest member.
    std::span<const Member> members;   ///< One for each post, in the same order.
    std::span<const Mover> obstacles;  ///< The obstacles that a virtual body avoids.
    Ticks now;
    float seconds = 0;  ///< The length of a tick.
};

/// Whether the formation should take the shape of a column now. The caller supplies shapes.
bool wants_column(const Formation& formation, const FormationPolicy& policy);

/// Whether the leader's station is only a velocity to fly at, because the anchor is on the leader.
bool is_led(const Formation& formation, const FormationPolicy& policy, const FormationGoal& goal);

/// Advances a formation by one tick. Every station is left inside the world. Throws
/// std::invalid_argument if a post has no member.
void march(Formation& formation, const FormationContext& context, FormationGoal goal);

}  // namespace toroids::ai

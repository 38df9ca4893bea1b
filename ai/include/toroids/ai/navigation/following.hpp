// Path following ("chase the rabbit"): steer for a point that slides along the route a little way
// ahead of the agent.
#pragma once

#include <cstdint>

#include "toroids/ai/navigation/route.hpp"

namespace toroids::ai {

enum class PathFollowing : std::uint8_t {
    /// Look ahead from the route's nearest point. Exact, but swings wide at corners.
    Nearest,
    /// Look ahead from the point nearest to the agent's predicted position. Turns early.
    Predictive,
};

/// Advances the route's current leg as the agent passes its corners, and returns the point to
/// chase, `lookahead` units ahead. The route must have at least one leg. The point stops at the
/// start of the next link: set `route.leg` past the link once the agent has taken it.
Point follow(const Space& space, Route& route, const Mover& self, PathFollowing following,
             float lookahead);

/// A point to chase, and the leg that it is on.
struct ChasePoint {
    Point at;
    std::uint32_t leg = 0;
};

/// As follow(), but also says which leg the point is on.
ChasePoint chase_point(const Space& space, Route& route, const Mover& self, PathFollowing following,
                       float lookahead);

/// Where a route doubles back, chasing a point may take the agent no farther along its leg, so that
/// it never gets to the next. It then comes within `reach` of the point, or turns to and fro. If
/// so, this replaces the hairpin with the straight way to the point, which must be open.
void cut_hairpin(const Space& space, Route& route, const Mover& self, ChasePoint chase,
                 float reach);

/// The distance from `at` to the end of the route, by way of the remaining corners. The links
/// ahead add nothing.
float distance_left(const Space& space, const Route& route, Point at);

/// The highest speed, up to `speed`, from which an agent can brake in time for each coming corner.
/// The start of a link counts as a sharp corner.
float cornering_speed(const Space& space, const Route& route, Point at, float speed, float braking);

}  // namespace toroids::ai

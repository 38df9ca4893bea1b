// Path following: chase a point that slides along the route a little way ahead.
#pragma once

#include "toroids/ai/navigation/route.hpp"

namespace toroids::ai {

enum class PathFollowing : std::uint8_t {
    Nearest,     ///< ahead of the route's nearest point: exact, but it swings wide at corners
    Predictive,  ///< ahead of the point nearest to where the agent is about to be: it turns early
};

/// Moves the route's leg on as the agent passes its corners, and returns the point to chase, `lead`
/// units ahead. The route has at least one leg.
Point follow(const Torus& torus, Route& route, const Mover& self, PathFollowing following,
             float lead);

/// How far it is from `at`, by way of the corners still to come, to the end.
float distance_left(const Torus& torus, const Route& route, Point at);

/// The most, up to `speed`, from which an agent can slow down in time for each coming corner.
float cornering_speed(const Torus& torus, const Route& route, Point at, float speed, float braking);

}  // namespace toroids::ai

// What an agent knows when it chooses where to stand: itself, one threat, and what is round them.
// Tactical position selection (cover_selection.hpp, firing_position.hpp) scores candidate points
// against this.
#pragma once

#include <functional>
#include <optional>
#include <span>

#include "toroids/ai/space/walls.hpp"

namespace toroids::ai {

/// It refers to the caller's lists, so build one for each decision.
struct TacticalSituation {
    const Space& space;
    Mover self;
    float speed = 1;  ///< The agent's cruising speed. It must be positive.
    Point threat;
    Angle threat_aim;  ///< The direction in which the threat looks or aims.
    std::span<const Wall> walls;
    std::span<const Mover> obstacles;  ///< Round cover, which may move.
    /// The share of an obstacle's radius that stops a shot. Lower it for obstacles with corners.
    float solid_share = 1;
    std::span<const Point> allies;
    /// Whether the agent may stand at a point with this much clearance. Set it to rule out points
    /// that the agent cannot reach. If it is empty, the walls, edges and obstacles are tested.
    std::function<bool(Point, float)> has_room;

    /// Calls `has_room`, or else tests against the walls, the edges and the obstacles.
    bool can_stand_at(Point at, float clearance) const;
    /// Estimates the travel time without a search. A wall in the way doubles it.
    float seconds_to(Point place) const;
    /// Returns the shortest unblocked line from `from` to the threat, within `range`.
    std::optional<Vec2> line_of_fire_from(Point from, float range) const;
};

}  // namespace toroids::ai

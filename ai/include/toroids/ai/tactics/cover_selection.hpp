// Choosing cover: generate a candidate point behind each obstacle and each wall, reject those that
// are of no use, and take the one with the least cost. Costs are in seconds, so that they can be
// weighed against the time to get there. The points are found on demand, so cover may move.
#pragma once

#include <cstddef>
#include <limits>
#include <optional>

#include "toroids/ai/debug/sink.hpp"
#include "toroids/ai/tactics/situation.hpp"

namespace toroids::ai {

/// How one kind of agent judges cover.
struct CoverParams {
    static constexpr float unlimited = std::numeric_limits<float>::infinity();

    float gap = 0;                         ///< The gap between the agent's edge and its cover.
    float preferred_range = 0;             ///< The best distance from the cover to the threat.
    float max_range = unlimited;           ///< Cover that is farther from the threat is rejected.
    float max_seconds = unlimited;         ///< Cover that takes longer to reach is rejected.
    float max_obstacle_speed = unlimited;  ///< A faster obstacle is rejected.
    /// A point is taken if an ally is within this distance of it, and nearer than the agent is.
    float ally_distance = 0;
    /// The distance from `preferred_range` that costs one second.
    float range_per_second = unlimited;
    /// The radius of an obstacle that is worth one second.
    float radius_per_second = unlimited;
    Angle aimed_at_angle = degrees(30);  ///< Cover this near to the threat's aim is under fire.
    float aimed_at_cost = 0;             ///< The cost of cover that is under fire.
    bool uses_walls = true;              ///< If false, only obstacles are candidates.
};

/// A place to hide.
struct CoverPoint {
    Mover place;  ///< Where to stand. It moves with its obstacle.
    /// An index into TacticalSituation::obstacles. It is empty for a point behind a wall.
    std::optional<std::size_t> obstacle;
    float cost = 0;  ///< In seconds.
};

/// Returns the cheapest cover from the threat. It draws the usable candidates on Layer::Planning.
/// The time is linear in the candidates times the walls.
std::optional<CoverPoint> best_cover(const TacticalSituation& situation, const CoverParams& params,
                                     DebugSink debug = {});

/// Returns the time to get behind an obstacle, or nothing if the obstacle is too fast or too far,
/// or the place behind it is taken or has no room. Use it to write a cost of your own.
std::optional<float> seconds_to_hide(const TacticalSituation& situation, const Mover& obstacle,
                                     const CoverParams& params);

/// Returns CoverParams::aimed_at_cost if the threat is aiming at `cover`, and otherwise zero.
float under_fire_cost(const TacticalSituation& situation, Point cover, const CoverParams& params);

/// Returns the index of the obstacle that hides `hider` from `seeker`: the nearest that blocks the
/// line between them, and is within `max_gap` of the hider.
std::optional<std::size_t> obstacle_between(const TacticalSituation& situation, Point hider,
                                            Point seeker, float max_gap);

}  // namespace toroids::ai

// Choosing a firing position: score a point by its range, its line of fire, the time to reach it
// and the cover near it, and hill-climb on that score from where the agent stands. The search
// finds a local best in a few dozen evaluations, so keep its result for a while (see
// knowledge/daemon.hpp).
#pragma once

#include <limits>
#include <optional>

#include "toroids/ai/core/small_vector.hpp"
#include "toroids/ai/tactics/situation.hpp"

namespace toroids::ai {

/// How one kind of agent judges a firing position. Set the distances; the weights suit most games.
struct FiringPositionParams {
    float preferred_range = 0;                                 ///< The best distance to the threat.
    float max_range = std::numeric_limits<float>::infinity();  ///< The weapon's range.
    /// The distance from `preferred_range` that costs one point. It must be positive.
    float range_per_point = 1;
    float step = 1;    ///< The search's first and longest step.
    float margin = 0;  ///< The room that the agent needs beyond its own radius.

    float seconds_per_point = 2;  ///< The travel time that costs one point.
    float blocked_cost = 4;       ///< The cost of having no line of fire.
    /// The cost of being straight ahead of the threat, and the gain from being straight behind it.
    float facing_cost = 0.5f;

    /// Points within this distance of the agent cost up to `stay_cost`. Set it when the agent
    /// cannot see its target from here, whatever the map says.
    float leave_distance = 0;
    float stay_cost = 3;  ///< See `leave_distance`.

    float cover_bonus = 1.5f;  ///< The gain from being beside an obstacle.
    /// The gap to the nearest obstacle that takes one point off `cover_bonus`. It must be positive.
    float cover_gap_per_point = 1;
    float min_cover_gap = 0;  ///< A smaller gap between the agent and an obstacle is dangerous.
    float crowded_cost = 3;   ///< The cost of such a gap.

    int max_evaluations = 40;  ///< The most points that the search scores.
};

/// A firing position, and the hill climb that found it.
struct FiringPosition {
    std::optional<Point> best;            ///< Empty if even the best point has no line of fire .
    SmallVector<Point, 40> tried;         ///< Every point that was scored, for drawing.
    SmallVector<Point, 12> improvements;  ///< Each point that was the best so far, for drawing.
};

/// Higher is better. A point where the agent has no room scores minus infinity.
float firing_position_score(const TacticalSituation& situation, Point at,
                            const FiringPositionParams& params);

/// Hill-climbs on firing_position_score() from the agent's position.
FiringPosition find_firing_position(const TacticalSituation& situation,
                                    const FiringPositionParams& params);

}  // namespace toroids::ai

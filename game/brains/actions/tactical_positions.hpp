// How a ship reads the ground: where it could hide, shoot from, or cut the enemy off.
#pragma once

#include "brains/actions/action_context.hpp"
#include "toroids/ai/knowledge/daemon.hpp"

namespace toroids {

/// The shortest clear line to a place, past the rocks that it has surveyed.
std::optional<Vec2> line_to(const AgentContext& situation, Point from, Point to, float range);

/// Behind a rock, from the enemy, which must be known; and beside it.
Mover hiding_place(const AgentContext& situation, const Mover& rock);
Mover peeking_place(const AgentContext& situation, const Mover& rock);

/// The rock to hide behind, about `range` from the enemy.
std::optional<Sighting<RockId>> best_cover(const AgentContext& situation, float range);
/// One that is light enough to throw, with a clear way to the enemy.
std::optional<Sighting<RockId>> best_missile(const AgentContext& situation);
/// The one that the enemy is hiding behind.
std::optional<Sighting<RockId>> enemy_cover(const AgentContext& situation);

bool is_in_cover(const AgentContext& situation);
/// Whether the enemy is near, and has a line on it.
bool is_exposed(const AgentContext& situation);

/// A firing position, and the hill climb that found it.
struct FiringPosition {
    static constexpr Ticks kept{ticks_a_second};
    static constexpr int budget = 40;

    std::optional<Point> best;         ///< none if it has no line of fire even from there
    SmallVector<Point, budget> tried;  ///< this and the next are only for the overlay
    SmallVector<Point, 12> ascent;     ///< each place that was the best so far
};

/// The action state in which best_perch() keeps its answer.
using FiringPositionCache = ai::Daemon<FiringPosition>;

/// A firing position about `range` from the enemy, found by hill climbing. The answer is kept for a
/// second.
std::optional<Point> best_perch(const ActionContext& situation, float range);

/// Where the enemy will be by the time that a mine has armed; or, if it is still, where it would
/// go next.
std::optional<Point> predicted_route(const AgentContext& situation);

/// About how long the flight to a place would take.
float seconds_to(const AgentContext& situation, Point place);

}  // namespace toroids

// Binds the library's tactical position selection to a ship's scan of the rocks and allies near it:
// where to take cover, where to fire from and where to intercept the enemy.
#pragma once

#include "brains/actions/action_context.hpp"
#include "toroids/ai/knowledge/daemon.hpp"
#include "toroids/ai/tactics/firing_position.hpp"

namespace toroids {

/// Returns the shortest line of fire from `from` to `to`, within `range`, that misses the walls and
/// the scanned rocks.
std::optional<Vec2> clear_line_to(const AgentContext& agent, Point from, Point to, float range);

/// Returns the point behind `rock` that is hidden from the enemy. The enemy must be known.
Mover hiding_place(const AgentContext& agent, const Mover& rock);
/// Returns the point beside `rock` from which to fire at the enemy. The enemy must be known.
Mover peeking_place(const AgentContext& agent, const Mover& rock);

/// Returns the best rock to hide behind, about `range` from the enemy.
std::optional<Sighting<RockId>> best_cover(const AgentContext& agent, float range);
/// Returns the best rock that is light enough to throw and has a clear path to the enemy.
std::optional<Sighting<RockId>> best_rock_to_throw(const AgentContext& agent);
/// Returns the rock that the enemy is hiding behind.
std::optional<Sighting<RockId>> enemy_cover(const AgentContext& agent);

/// Returns the rock that the ship is hiding behind.
std::optional<Sighting<RockId>> own_cover(const AgentContext& agent);

/// Returns true if the enemy is near and has a line of fire to the ship.
bool is_exposed(const AgentContext& agent);

/// How long best_firing_position() keeps its result.
inline constexpr Ticks firing_position_lifetime{ticks_per_second};

/// The action state in which best_firing_position() caches its result.
using FiringPositionCache = ai::Daemon<ai::FiringPosition>;

/// Returns a firing position about `range` from the enemy, found by hill climbing. The result is
/// cached for a second.
std::optional<Point> best_firing_position(const ActionContext& agent, float range);

/// Returns where the enemy will be by the time that a mine has armed. For a stationary enemy, it
/// returns a point in the direction that the enemy faces.
std::optional<Point> predicted_enemy_position(const AgentContext& agent);

/// Estimates the flight time to `place`, in seconds.
float seconds_to(const AgentContext& agent, Point place);

}  // namespace toroids

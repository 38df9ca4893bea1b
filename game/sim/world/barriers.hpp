// Barriers: the walls that change in play. Scripts move doors, and shots and blasts break panels.
#pragma once

#include "sim/step_context.hpp"

namespace toroids {

/// Gives a new world its map, with every door and panel as the level starts.
void set_up_barriers(World& world, LevelMap map);

/// Damages the standing panel whose surface is at `at`, if there is one.
void hit_wall(const StepContext& context, Point at, int damage);
/// Damages each standing panel that a blast reaches.
void blast_walls(const StepContext& context, Point centre, float radius, int damage);

/// Moves the doors that are due to move, removes the broken panels, and updates the map to match.
/// A door does not close while a ship is in its way.
void update_barriers(const StepContext& context);

}  // namespace toroids

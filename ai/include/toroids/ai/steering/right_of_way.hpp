// Right of way: a very large ship does not avoid small ships. It claims a lane, and they leave it.
#pragma once

#include <optional>

#include "toroids/ai/space/walls.hpp"

namespace toroids::ai {

/// The area that a large ship is about to sweep. It is a capsule, like a wall.
struct Lane {
    Wall area;
};

/// Returns the displacement that takes `self` out of the lane by the nearer side, to `margin` clear
/// of it. Returns nothing if `self` is already that clear, or the large ship has passed. If
/// an edge leaves no room on the nearer side, the way out is across the lane.
std::optional<Vec2> way_out(const Space& space, const Mover& self, const Lane& lane, float margin);

/// Returns where a ship that belongs at `place` should wait: `place` moved outwards, on the ship's
/// own side, by half the lane's width. A formation whose slots are all moved so splits in two and
/// keeps its spacing, and does not pile up at the lane's border. The result is inside the world.
Point place_aside(const Space& space, const Mover& self, Point place, const Lane& lane,
                  float margin);

}  // namespace toroids::ai

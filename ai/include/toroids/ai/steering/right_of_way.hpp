// Right of way: a giant does not steer round small ships. It claims a lane, and they leave it.
#pragma once

#include <optional>

#include "toroids/ai/space/walls.hpp"

namespace toroids::ai {

/// The ground that a giant is about to cover. It has a wall's shape.
struct Lane {
    Wall ground;
};

/// The way out of the lane, by the nearer side, to a place `margin` clear of it. Nothing if `self`
/// is that clear already, or the giant has passed.
std::optional<Vec2> way_out(const Torus& torus, const Mover& self, const Lane& lane, float margin);

/// Where a ship whose place is `place` should wait: moved out, on the ship's own side, by half the
/// lane's width. A whole formation moved so parts like a curtain, and does not pile up at the edge.
Point place_aside(const Torus& torus, const Mover& self, Point place, const Lane& lane,
                  float margin);

}  // namespace toroids::ai

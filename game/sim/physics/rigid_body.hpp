// The physical state of a rock or a ship.
#pragma once

#include "content/units.hpp"

namespace toroids {

/// All the physics state that persists between ticks. Box2D keeps none.
struct RigidBody {
    Point at;
    Vec2 velocity;  ///< Units per second.
    Angle angle;
    Angle spin;  ///< Angular velocity, per second.
};

}  // namespace toroids

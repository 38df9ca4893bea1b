#pragma once

#include "content/units.hpp"

namespace toroids {

/// All that a solid thing carries from tick to tick. Box2D keeps nothing.
struct RigidBody {
    Point at;
    Vec2 velocity;  ///< units a second
    Angle angle;
    Angle spin;  ///< a second
};

}  // namespace toroids

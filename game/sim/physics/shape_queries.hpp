// Narrow-phase queries on two shapes. They work in one shape's local coordinates, so the seam of
// the torus plays no part.
#pragma once

#include <optional>

#include "content/ships/collision_shape.hpp"
#include "sim/physics/rigid_body.hpp"

namespace toroids::physics {

/// How deeply the shapes overlap, or nothing if they do not touch. `offset` leads from a to b.
std::optional<float> overlap_depth(const CollisionShape& a, Angle a_angle, const CollisionShape& b,
                                   Angle b_angle, Vec2 offset);

/// Returns the fraction of the coming tick at which a shot first touches a moving, spinning body.
/// The whole path is tested, so a shot cannot tunnel at any speed.
std::optional<float> time_of_impact(const Space& space, const Mover& shot, const RigidBody& body,
                                    const CollisionShape& shape);

}  // namespace toroids::physics

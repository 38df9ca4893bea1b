// Exact questions about two shapes, asked in the first one's coordinates, where there is no seam.
#pragma once

#include <optional>

#include "content/ships/collision_shape.hpp"
#include "sim/physics/rigid_body.hpp"

namespace toroids::physics {

/// How deeply the shapes overlap, or nothing if they do not touch. `offset` leads from a to b.
std::optional<float> overlap(const CollisionShape& a, Angle a_angle, const CollisionShape& b,
                             Angle b_angle, Vec2 offset);

/// When, as a share of the coming tick, a shot first touches a body that is moving and spinning.
/// The whole path is tested, so no speed tunnels.
std::optional<float> sweep(const Torus& torus, const Mover& shot, const RigidBody& body,
                           const CollisionShape& shape);

}  // namespace toroids::physics

// Box2D on a torus, by contact clusters.
//
// Box2D has no wrap, but a handful of touching bodies does not need one. Each tick, bodies that
// touch are joined into clusters (contact_clusters.hpp). Each cluster is laid out flat around its
// first body in a fresh b2World, which is stepped once and read back (physics_engine.hpp). A body
// that touches nothing moves at constant velocity.
//
// Box2D sees only displacements, never positions, so a collision on the seam is bit-identical to
// one elsewhere. Box2D keeps no state between ticks, so a copy of the bodies is a full snapshot.
#pragma once

#include <span>
#include <vector>

#include "content/ships/collision_shape.hpp"
#include "sim/physics/rigid_body.hpp"

namespace toroids::physics {

/// In units per second. Box2D moves no body farther than 2 m in a step.
inline constexpr float speed_limit = 3800;

struct Collider {
    RigidBody* body = nullptr;
    const CollisionShape* shape = nullptr;
    float mass = 1;
    float bounce = 1;    ///< Restitution. A pair uses the larger value.
    bool spins = true;   ///< Whether a collision can rotate the body.
    bool ghost = false;  ///< Two ghosts pass through each other.
};

/// A short piece of immovable terrain.
struct WallPiece {
    Point at;
    Angle angle;
    CollisionShape shape;
};

/// Splits a wall into pieces so short that a cluster can touch only one wrapped image of each.
std::vector<WallPiece> split_wall(const Space& space, Point start, Vec2 span, float thickness);

struct CollisionImpact {
    std::size_t first = 0;              ///< A collider's index.
    std::optional<std::size_t> second;  ///< A higher index, or empty for a wall.
    Point at;
    float speed = 0;        ///< The closing speed.
    std::size_t order = 0;  ///< The order of detection, which breaks ties.
};

}  // namespace toroids::physics

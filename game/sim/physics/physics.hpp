// Box2D on a torus, by contact clusters.
//
// Box2D has no wrap, but a handful of touching bodies does not need one. Each tick, bodies that
// touch are joined into clusters (contact_clusters.hpp). Each cluster is laid out flat around its
// first body in a fresh b2World, which is stepped once and read back (physics_engine.hpp). Whatever
// touches nothing drifts.
//
// Box2D never sees a position, only displacements, so a crash on the seam is the same crash to the
// last bit. And it keeps no state, so a copy of the bodies is a complete snapshot.
#pragma once

#include <span>
#include <vector>

#include "content/ships/collision_shape.hpp"
#include "sim/physics/rigid_body.hpp"

namespace toroids::physics {

/// Box2D moves nothing farther than 2 m in a step.
inline constexpr float speed_limit = 3800;

struct Collider {
    RigidBody* body = nullptr;
    const CollisionShape* shape = nullptr;
    float mass = 1;
    float bounce = 1;    ///< a pair uses the larger
    bool spins = true;   ///< whether a knock can turn it
    bool ghost = false;  ///< two ghosts pass through each other
};

/// A short piece of immovable terrain.
struct WallPiece {
    Point at;
    Angle angle;
    CollisionShape shape;
};

/// A wall, in pieces short enough that one image of each is all a cluster can touch.
std::vector<WallPiece> cut_wall(const Torus& torus, Point start, Vec2 span, float thickness);

struct Impact {
    std::size_t first = 0;              ///< a collider
    std::optional<std::size_t> second;  ///< a later collider, or none for a wall
    Point at;
    float speed = 0;        ///< at which they were closing
    std::size_t order = 0;  ///< in which they were found, to settle ties
};

}  // namespace toroids::physics

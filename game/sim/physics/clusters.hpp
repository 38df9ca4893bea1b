// Finds which bodies Box2D must solve together, and lays each such cluster out flat.
#pragma once

#include <span>
#include <vector>

#include "sim/physics/physics.hpp"

namespace toroids::physics {

struct Cluster {
    struct Member {
        std::size_t index = 0;
        Vec2 offset;  ///< from the cluster's first body
    };

    std::vector<Member> bodies;  ///< in index order
    std::vector<Member> walls;   ///< copies: two clusters may lean on one piece and stay apart
};

/// In the order of their first bodies. A body that can touch nothing this tick is in none.
std::vector<Cluster> find_clusters(const Torus& torus, std::span<const Collider> colliders,
                                   std::span<const WallPiece> walls);

/// Whether a collider moves so far in a tick, for its size, that it could pass through something.
bool is_fast(const Collider& collider);

}  // namespace toroids::physics

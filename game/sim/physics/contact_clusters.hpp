// Finds which bodies Box2D must solve together, and lays each such cluster out flat.
#pragma once

#include <span>
#include <vector>

#include "sim/physics/physics.hpp"
#include "toroids/ai/space/neighbour_grid.hpp"

namespace toroids::physics {

struct ContactCluster {
    struct PlacedBody {
        std::size_t index = 0;
        Vec2 offset;  ///< from the cluster's first body
    };

    SmallVector<PlacedBody, 8> bodies;  ///< in index order
    SmallVector<PlacedBody, 8>
        walls;  ///< copies: two clusters may lean on one piece and stay apart
};

/// Holds only working memory.
class ClusterFinder {
public:
    explicit ClusterFinder(const Torus& torus);

    /// In the order of their first bodies, and good until the next call. A body that can touch
    /// nothing this tick is in none.
    std::span<const ContactCluster> find(std::span<const Collider> colliders,
                                         std::span<const WallPiece> walls);

private:
    struct ContactLink {
        float depth = 0;
        std::uint32_t a = 0;
        std::uint32_t b = 0;
    };

    // A body in a union-find forest, in which each also knows its offset from its parent. The root
    // is the lowest index.
    struct UnionFindNode {
        Point centre;
        float reach = 0;
        std::uint32_t parent = 0;
        Vec2 offset;
        std::uint32_t cluster = 0;  // of a root
        bool is_linked = false;
    };

    void find_links(std::span<const Collider> colliders);
    ContactCluster::PlacedBody root_of(std::size_t body);
    void join(const ContactLink& link);
    void add_walls(std::span<const Collider> colliders, std::span<const WallPiece> walls);

    Torus torus_;
    ai::NeighbourGrid grid_;
    ai::NeighbourGrid::Indices near_;
    std::vector<UnionFindNode> nodes_;
    std::vector<ContactLink> links_;
    std::vector<ContactCluster> clusters_;
};

/// Whether a collider moves so far in a tick, for its size, that it could pass through something.
bool is_fast(const Collider& collider);

}  // namespace toroids::physics

// Groups the bodies that Box2D must solve together into clusters (contact islands), by union-find,
// and unwraps each cluster from the torus into a plane.
#pragma once

#include <span>
#include <vector>

#include "sim/physics/physics.hpp"
#include "toroids/ai/space/neighbour_grid.hpp"

namespace toroids::physics {

struct ContactCluster {
    struct ClusterMemberBody {
        std::size_t index = 0;
        Vec2 offset;  ///< The offset from the cluster's first body.
    };

    SmallVector<ClusterMemberBody, 8> bodies;  ///< In index order.
    /// Each cluster has its own copies, so touching the same wall does not join two.
    SmallVector<ClusterMemberBody, 8> walls;
};

/// Holds only scratch memory.
class ClusterFinder {
public:
    explicit ClusterFinder(const Space& space);

    /// Returns the clusters, ordered by first body and valid until the next call. A body that can
    /// touch nothing in this tick is in no cluster.
    std::span<const ContactCluster> find(std::span<const Collider> colliders,
                                         std::span<const WallPiece> walls);

private:
    struct ContactLink {
        float depth = 0;
        std::uint32_t a = 0;
        std::uint32_t b = 0;
    };

    // A body in a union-find forest. Each node also stores its offset from its parent. The root of
    // a tree is its lowest index.
    struct UnionFindNode {
        Point centre;
        float reach = 0;
        std::uint32_t parent = 0;
        Vec2 offset;
        std::uint32_t cluster = 0;  // An index into clusters_, set only for a root.
        bool is_linked = false;
    };

    void find_links(std::span<const Collider> colliders);
    ContactCluster::ClusterMemberBody find_root(std::size_t body);
    void join(const ContactLink& link);
    void add_walls(std::span<const Collider> colliders, std::span<const WallPiece> walls);

    Space space_;
    ai::NeighbourGrid grid_;
    ai::NeighbourGrid::Indices near_;
    std::vector<UnionFindNode> nodes_;
    std::vector<ContactLink> links_;
    std::vector<ContactCluster> clusters_;
};

/// Whether a collider moves so far in a tick, for its size, that it could tunnel.
bool is_fast(const Collider& collider);

}  // namespace toroids::physics

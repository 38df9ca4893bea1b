#include "sim/physics/contact_clusters.hpp"

#include <algorithm>
#include <tuple>

#include "sim/physics/shape_queries.hpp"
#include "sim/top_k.hpp"
#include "toroids/ai/space/prediction.hpp"

namespace toroids::physics {
namespace {

constexpr float cell_size = 192;
// Box2D's polygons have a skin of 0.32 units.
constexpr float skin = 1;
// Only the nearest pieces are kept. Only overlapping walls put more than this within a body's
// reach.
constexpr std::size_t max_walls_per_body = 24;

float collider_reach(const Collider& collider) {
    return collider.shape->radius + skin + length(collider.body->velocity) * tick_seconds;
}

std::optional<float> contact_depth(const Space& space, const Collider& a, const Collider& b) {
    const auto bounds = [](const Collider& c) {
        return Mover{c.body->at, c.body->velocity, c.shape->radius + skin};
    };
    const bool fast = is_fast(a) || is_fast(b);
    if (!ai::first_contact(space, bounds(a), bounds(b), fast ? tick_seconds : 0))
        return std::nullopt;
    const auto depth = overlap_depth(*a.shape, a.body->angle, *b.shape, b.body->angle,
                                     space.displacement(a.body->at, b.body->at));
    return fast ? depth.value_or(0) : depth;
}

}  // namespace

bool is_fast(const Collider& collider) {
    return length(collider.body->velocity) * tick_seconds > collider.shape->radius / 2;
}

ClusterFinder::ClusterFinder(const Space& space) : space_(space), grid_(space, cell_size) {}

std::span<const ContactCluster> ClusterFinder::find(std::span<const Collider> colliders,
                                                    std::span<const WallPiece> walls) {
    nodes_.resize(colliders.size());
    for (std::uint32_t i = 0; i < colliders.size(); ++i)
        nodes_[i] = {colliders[i].body->at, collider_reach(colliders[i]), i};

    // A chain of bodies that wraps round the torus must be cut somewhere to lie flat. Joining the
    // deepest contacts first puts the cut at the shallowest. If that contact then deepens, it is
    // joined on the next tick and the cut moves elsewhere.
    find_links(colliders);
    std::ranges::sort(links_, {}, [](const ContactLink& link) {
        return std::tuple(-link.depth, link.a, link.b);
    });
    for (const ContactLink& link : links_) join(link);

    clusters_.clear();
    for (std::size_t i = 0; i < colliders.size(); ++i) {
        if (!nodes_[i].is_linked && walls.empty()) continue;
        const ContactCluster::ClusterMemberBody root = find_root(i);
        if (root.index == i) {
            nodes_[i].cluster = static_cast<std::uint32_t>(clusters_.size());
            clusters_.emplace_back();
        }
        clusters_[nodes_[root.index].cluster].bodies.push_back({i, root.offset});
    }
    if (walls.empty()) return clusters_;

    add_walls(colliders, walls);
    std::erase_if(clusters_, [](const ContactCluster& cluster) {
        return cluster.bodies.size() == 1 && cluster.walls.empty();
    });
    return clusters_;
}

// Each pair is found by its larger body, which searches twice its own reach. So one very large body
// does not widen the search of every small one.
void ClusterFinder::find_links(std::span<const Collider> colliders) {
    grid_.rebuild(nodes_, [](const UnionFindNode& node) { return node.centre; });
    links_.clear();
    for (std::uint32_t a = 0; a < colliders.size(); ++a) {
        grid_.for_each_within(nodes_[a].centre, 2 * nodes_[a].reach, [&](std::uint32_t b) {
            if ((colliders[a].ghost && colliders[b].ghost) ||
                std::tie(nodes_[b].reach, b) >= std::tie(nodes_[a].reach, a))
                return;
            if (const auto depth = contact_depth(space_, colliders[a], colliders[b]))
                links_.push_back({*depth, a, b});
        });
    }
}

ContactCluster::ClusterMemberBody ClusterFinder::find_root(std::size_t body) {
    Vec2 offset;
    auto root = static_cast<std::uint32_t>(body);
    for (; nodes_[root].parent != root; root = nodes_[root].parent) offset += nodes_[root].offset;
    nodes_[body].parent = root;
    nodes_[body].offset = offset;
    return {root, offset};
}

void ClusterFinder::join(const ContactLink& link) {
    nodes_[link.a].is_linked = nodes_[link.b].is_linked = true;
    const ContactCluster::ClusterMemberBody first = find_root(link.a);
    const ContactCluster::ClusterMemberBody second = find_root(link.b);
    if (first.index == second.index) return;
    const Vec2 between_roots = first.offset +
                               space_.displacement(nodes_[link.a].centre, nodes_[link.b].centre) -
                               second.offset;
    const std::size_t higher = std::max(first.index, second.index);
    nodes_[higher].parent = static_cast<std::uint32_t>(std::min(first.index, second.index));
    nodes_[higher].offset = higher == second.index ? between_roots : -between_roots;
}

void ClusterFinder::add_walls(std::span<const Collider> colliders,
                              std::span<const WallPiece> walls) {
    grid_.rebuild(walls, [](const WallPiece& wall) { return wall.at; });
    float largest = 0;
    for (const WallPiece& wall : walls) largest = std::max(largest, wall.shape.radius);
    for (ContactCluster& cluster : clusters_) {
        // A collision can send a light body off at twice the speed of the body that hit it.
        float travel = 0;
        for (const ContactCluster::ClusterMemberBody& member : cluster.bodies) {
            travel =
                std::max(travel, 3 * length(colliders[member.index].body->velocity) * tick_seconds);
        }
        for (const ContactCluster::ClusterMemberBody& member : cluster.bodies) {
            const Collider& collider = colliders[member.index];
            grid_.within(collider.body->at, collider.shape->radius + skin + travel + largest,
                         near_);
            keep_lowest(near_, max_walls_per_body, [&](std::uint32_t wall) {
                return space_.distance(collider.body->at, walls[wall].at) -
                       walls[wall].shape.radius;
            });
            std::ranges::sort(near_);
            for (const std::size_t wall : near_) {
                const Vec2 offset =
                    member.offset + space_.displacement(collider.body->at, walls[wall].at);
                const auto is_this = [&](const ContactCluster::ClusterMemberBody& copy) {
                    return copy.index == wall && length(copy.offset - offset) < skin;
                };
                if (std::ranges::none_of(cluster.walls, is_this))
                    cluster.walls.push_back({wall, offset});
            }
        }
    }
}

}  // namespace toroids::physics

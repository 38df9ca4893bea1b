#include "sim/physics/clusters.hpp"

#include <algorithm>
#include <numeric>
#include <tuple>

#include "sim/physics/queries.hpp"
#include "toroids/ai/space/neighbour_grid.hpp"
#include "toroids/ai/space/prediction.hpp"

namespace toroids::physics {
namespace {

constexpr float cell_size = 128;
// Box2D's polygons have a skin of 0.32 units.
constexpr float skin = 1;

struct Link {
    float depth = 0;
    std::size_t a = 0;
    std::size_t b = 0;
};

float reach_of(const Collider& collider) {
    return collider.shape->radius + skin + length(collider.body->velocity) * tick_seconds;
}

std::optional<float> contact_depth(const Torus& torus, const Collider& a, const Collider& b) {
    if (a.ghost && b.ghost) return std::nullopt;
    const auto bounds = [](const Collider& c) {
        return Mover{c.body->at, c.body->velocity, c.shape->radius + skin};
    };
    const bool fast = is_fast(a) || is_fast(b);
    if (!ai::first_contact(torus, bounds(a), bounds(b), fast ? tick_seconds : 0))
        return std::nullopt;
    const auto depth = overlap(*a.shape, a.body->angle, *b.shape, b.body->angle,
                               torus.displacement(a.body->at, b.body->at));
    return fast ? depth.value_or(0) : depth;
}

// Each pair is found by its larger body, which looks twice its own reach. So one giant among
// pebbles does not make every pebble search a giant's radius.
std::vector<Link> find_links(const Torus& torus, std::span<const Collider> colliders) {
    std::vector<Point> centres;
    std::vector<float> reach;
    for (const Collider& collider : colliders) {
        centres.push_back(collider.body->at);
        reach.push_back(reach_of(collider));
    }
    ai::NeighbourGrid grid(torus, cell_size);
    grid.rebuild(centres);
    ai::NeighbourGrid::Indices near;
    std::vector<Link> links;
    for (std::size_t a = 0; a < colliders.size(); ++a) {
        grid.within(centres[a], 2 * reach[a], near);
        for (const std::size_t b : near) {
            if (std::tie(reach[b], b) >= std::tie(reach[a], a)) continue;
            if (const auto depth = contact_depth(torus, colliders[a], colliders[b]))
                links.push_back({*depth, a, b});
        }
    }
    return links;
}

// Union-find in which each body also knows its offset from its root, the lowest index.
class Forest {
public:
    explicit Forest(std::size_t count) : parent_(count), offset_(count) {
        std::iota(parent_.begin(), parent_.end(), 0);
    }

    Cluster::Member root_of(std::size_t body) {
        Vec2 offset;
        std::size_t root = body;
        for (; parent_[root] != root; root = parent_[root]) offset += offset_[root];
        parent_[body] = root;
        offset_[body] = offset;
        return {root, offset};
    }

    void join(std::size_t a, std::size_t b, Vec2 a_to_b) {
        const Cluster::Member first = root_of(a);
        const Cluster::Member second = root_of(b);
        if (first.index == second.index) return;
        const Vec2 between_roots = first.offset + a_to_b - second.offset;
        const std::size_t higher = std::max(first.index, second.index);
        parent_[higher] = std::min(first.index, second.index);
        offset_[higher] = higher == second.index ? between_roots : -between_roots;
    }

private:
    std::vector<std::size_t> parent_;
    std::vector<Vec2> offset_;
};

class WallFinder {
public:
    WallFinder(const Torus& torus, std::span<const WallPiece> walls)
        : torus_(torus), walls_(walls), grid_(torus, cell_size) {
        std::vector<Point> centres;
        for (const WallPiece& wall : walls) {
            centres.push_back(wall.at);
            largest_ = std::max(largest_, wall.shape.radius);
        }
        grid_.rebuild(centres);
    }

    void add_walls(Cluster& cluster, std::span<const Collider> colliders) {
        // A knock can send a light body off at twice the speed of the one that hit it.
        float travel = 0;
        for (const Cluster::Member& member : cluster.bodies) {
            travel =
                std::max(travel, 3 * length(colliders[member.index].body->velocity) * tick_seconds);
        }
        for (const Cluster::Member& member : cluster.bodies) {
            const Collider& collider = colliders[member.index];
            grid_.within(collider.body->at, collider.shape->radius + skin + travel + largest_,
                         near_);
            for (const std::size_t wall : near_) {
                const Vec2 offset =
                    member.offset + torus_.displacement(collider.body->at, walls_[wall].at);
                const auto is_this = [&](const Cluster::Member& copy) {
                    return copy.index == wall && length(copy.offset - offset) < skin;
                };
                if (std::ranges::none_of(cluster.walls, is_this))
                    cluster.walls.push_back({wall, offset});
            }
        }
    }

private:
    const Torus& torus_;
    std::span<const WallPiece> walls_;
    ai::NeighbourGrid grid_;
    ai::NeighbourGrid::Indices near_;
    float largest_ = 0;
};

}  // namespace

bool is_fast(const Collider& collider) {
    return length(collider.body->velocity) * tick_seconds > collider.shape->radius / 2;
}

std::vector<Cluster> find_clusters(const Torus& torus, std::span<const Collider> colliders,
                                   std::span<const WallPiece> walls) {
    // A chain of bodies that rings the torus cannot lie flat without being cut somewhere. Joining
    // the deepest contacts first puts the cut at the shallowest, and if that one then deepens, it
    // is joined on the next tick and the cut moves on.
    std::vector<Link> links = find_links(torus, colliders);
    std::ranges::sort(links, {},
                      [](const Link& link) { return std::tuple(-link.depth, link.a, link.b); });
    Forest forest(colliders.size());
    std::vector<bool> linked(colliders.size());
    for (const Link& link : links) {
        forest.join(link.a, link.b,
                    torus.displacement(colliders[link.a].body->at, colliders[link.b].body->at));
        linked[link.a] = linked[link.b] = true;
    }

    std::vector<Cluster> clusters;
    std::vector<std::size_t> cluster_of(colliders.size());
    for (std::size_t i = 0; i < colliders.size(); ++i) {
        if (!linked[i] && walls.empty()) continue;
        const Cluster::Member root = forest.root_of(i);
        if (root.index == i) {
            cluster_of[i] = clusters.size();
            clusters.emplace_back();
        }
        clusters[cluster_of[root.index]].bodies.push_back({i, root.offset});
    }
    if (walls.empty()) return clusters;

    WallFinder finder(torus, walls);
    for (Cluster& cluster : clusters) finder.add_walls(cluster, colliders);
    std::erase_if(clusters, [](const Cluster& cluster) {
        return cluster.bodies.size() == 1 && cluster.walls.empty();
    });
    return clusters;
}

}  // namespace toroids::physics

// Seeded random scenes, and the simple reference algorithms that several test files share.
#pragma once

#include <cstdint>
#include <limits>
#include <set>
#include <utility>
#include <vector>

#include "toroids/ai/core/random.hpp"
#include "toroids/ai/navigation/search.hpp"
#include "toroids/ai/navigation/terrain.hpp"
#include "toroids/ai/space/torus.hpp"

namespace toroids::ai::testing {

inline constexpr float tick_seconds = 1 / 60.0f;
inline constexpr double unreachable = std::numeric_limits<double>::infinity();

inline NodeId node(std::size_t index) { return static_cast<NodeId>(index); }
inline std::size_t index_of(NodeId id) { return static_cast<std::size_t>(id); }

/// An arena of random width and height. Its points fall anywhere, so many shapes cross a seam.
struct RandomScene {
    Random random;
    Torus space;

    explicit RandomScene(std::uint64_t seed, float min_size = 600, float max_size = 1400)
        : random{seed},
          space({random.between(min_size, max_size), random.between(min_size, max_size)}) {}

    Point point() {
        return {static_cast<std::uint32_t>(random.next()),
                static_cast<std::uint32_t>(random.next())};
    }
    Vec2 vector(float min_length, float max_length) {
        const Vec2 way = direction(random.angle());
        return way * random.between(min_length, max_length);
    }
    Wall wall(float max_length = 600) {
        return {{point(), vector(0, max_length)}, random.between(4, 30)};
    }

    Terrain terrain(int walls, int currents) {
        Terrain result{space};
        for (int i = 0; i < walls; ++i) result.walls.push_back(wall());
        for (int i = 0; i < currents; ++i)
            result.currents.push_back({{{point(), vector(100, 500)}, random.between(30, 70)}});
        return result;
    }

    /// Returns a random point that is at least `radius` from every wall.
    Point point_with_clearance(const Terrain& terrain, float radius) {
        Point at = point();
        while (clearance_at(space, at, terrain.walls) < radius) at = point();
        return at;
    }
};

/// Integrates a point mass for one tick.
inline void step_point_mass(const Space& space, Mover& mover, Vec2 acceleration) {
    mover.velocity += acceleration * tick_seconds;
    mover = advanced(space, mover, tick_seconds);
}

/// Textbook Dijkstra. `edge_cost(edge)` returns `unreachable` for an edge that may not be used.
template <class EdgeCost>
std::vector<double> dijkstra(const Graph& graph, NodeId from, EdgeCost edge_cost) {
    std::vector<double> costs(graph.size(), unreachable);
    costs[index_of(from)] = 0;
    std::set<std::pair<double, NodeId>> open{{0, from}};
    while (!open.empty()) {
        const auto [cost, here] = *open.begin();
        open.erase(open.begin());
        for (const Edge& edge : graph.edges(here)) {
            double& known = costs[index_of(edge.to)];
            const double new_cost = cost + edge_cost(edge);
            if (new_cost >= known) continue;
            open.erase({known, edge.to});
            known = new_cost;
            open.emplace(new_cost, edge.to);
        }
    }
    return costs;
}

}  // namespace toroids::ai::testing

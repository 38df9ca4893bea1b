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

namespace toroids::ai::testing {

inline constexpr float tick_seconds = 1 / 60.0f;
inline constexpr double unreachable = std::numeric_limits<double>::infinity();

inline NodeId node(std::size_t index) { return static_cast<NodeId>(index); }
inline std::size_t index_of(NodeId id) { return static_cast<std::size_t>(id); }

/// An arena of random width and height. Its points fall anywhere, so many shapes cross a seam.
struct RandomScene {
    Random random;
    Torus torus;

    explicit RandomScene(std::uint64_t seed, float least = 600, float most = 1400)
        : random{seed}, torus({random.between(least, most), random.between(least, most)}) {}

    Point point() {
        return {static_cast<std::uint32_t>(random.next()),
                static_cast<std::uint32_t>(random.next())};
    }
    Vec2 vector(float least, float most) {
        const Vec2 way = direction(random.angle());
        return way * random.between(least, most);
    }
    Wall wall(float longest = 600) {
        return {{point(), vector(0, longest)}, random.between(4, 30)};
    }

    Terrain terrain(int walls, int currents) {
        Terrain made{torus};
        for (int i = 0; i < walls; ++i) made.walls.push_back(wall());
        for (int i = 0; i < currents; ++i)
            made.currents.push_back({{{point(), vector(100, 500)}, random.between(30, 70)}});
        return made;
    }

    /// Returns a random point that is at least `radius` from every wall.
    Point clear_point(const Terrain& terrain, float radius) {
        Point at = point();
        while (gap_at(torus, at, terrain.walls) < radius) at = point();
        return at;
    }
};

/// Integrates a point mass for one tick.
inline void push(const Torus& torus, Mover& mover, Vec2 acceleration) {
    mover.velocity += acceleration * tick_seconds;
    mover = advanced(torus, mover, tick_seconds);
}

/// Textbook Dijkstra. `edge_cost(edge)` returns `unreachable` for an edge that may not be used.
template <class Price>
std::vector<double> dijkstra(const Graph& graph, NodeId from, Price price) {
    std::vector<double> costs(graph.size(), unreachable);
    costs[index_of(from)] = 0;
    std::set<std::pair<double, NodeId>> open{{0, from}};
    while (!open.empty()) {
        const auto [cost, here] = *open.begin();
        open.erase(open.begin());
        for (const Edge& edge : graph.edges(here)) {
            double& known = costs[index_of(edge.to)];
            const double offer = cost + price(edge);
            if (offer >= known) continue;
            open.erase({known, edge.to});
            known = offer;
            open.emplace(offer, edge.to);
        }
    }
    return costs;
}

}  // namespace toroids::ai::testing

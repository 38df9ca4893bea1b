// Seeded random scenes, and the simple reference algorithms that several test files share.
#pragma once

#include <algorithm>
#include <array>
#include <cmath>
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

inline constexpr std::array all_wraps{Wrap::Both, Wrap::X, Wrap::Y, Wrap::None};

/// Shares a test's seeds among the four kinds of space.
inline Wrap wrap_for(std::uint64_t seed) { return all_wraps[seed % all_wraps.size()]; }
inline bool wraps_x(Wrap wrap) { return wrap == Wrap::Both || wrap == Wrap::X; }
inline bool wraps_y(Wrap wrap) { return wrap == Wrap::Both || wrap == Wrap::Y; }

/// An arena of random width and height. Its points fall anywhere in the world, so many shapes cross
/// a seam or an edge.
struct RandomScene {
    Random random;
    Wrap wrap;
    Space space;

    RandomScene(std::uint64_t seed, Wrap kind, float min_size = 600, float max_size = 1400)
        : random{seed},
          wrap(kind),
          space({random.between(min_size, max_size), random.between(min_size, max_size)}, kind) {}
    /// Makes a torus.
    explicit RandomScene(std::uint64_t seed, float min_size = 600, float max_size = 1400)
        : RandomScene(seed, Wrap::Both, min_size, max_size) {}

    Point point() {
        return {static_cast<std::uint32_t>(random.next()) >> (32 - space.x().side_bits()),
                static_cast<std::uint32_t>(random.next()) >> (32 - space.y().side_bits())};
    }
    /// Returns a random origin for Space::rebased(). It is zero on a bounded axis.
    Point shift() {
        const Point any = point();
        return {wraps_x(wrap) ? any.x : 0, wraps_y(wrap) ? any.y : 0};
    }

    /// The oracle for wrapping, which uses none of Space's logic for it. Returns the vectors from
    /// one point to the images of another, up to `turns` arenas away on each axis that wraps.
    std::vector<Vec2> images(Point from, Point to, int turns = 1) const {
        const Vec2 flat = space.coordinates(to) - space.coordinates(from);
        const int across = wraps_x(wrap) ? turns : 0;
        const int down = wraps_y(wrap) ? turns : 0;
        std::vector<Vec2> result;
        for (int row = -down; row <= down; ++row)
            for (int column = -across; column <= across; ++column)
                result.push_back(flat + Vec2{static_cast<float>(column) * space.size().x,
                                             static_cast<float>(row) * space.size().y});
        return result;
    }
    /// The oracle for Space::displacement().
    Vec2 nearest_image(Point from, Point to) const {
        const auto nearest = [](float flat, float side, bool wraps) {
            return wraps ? std::remainder(flat, side) : flat;
        };
        const Vec2 flat = space.coordinates(to) - space.coordinates(from);
        return {nearest(flat.x, space.size().x, wraps_x(wrap)),
                nearest(flat.y, space.size().y, wraps_y(wrap))};
    }
    /// The oracle for Space::edge_clearance(), at `offset` from `at`.
    float edge_distance(Point at, Vec2 offset = {}) const {
        const Vec2 flat = space.coordinates(at) + offset;
        float least = std::numeric_limits<float>::infinity();
        if (!wraps_x(wrap)) least = std::min({least, flat.x, space.size().x - flat.x});
        if (!wraps_y(wrap)) least = std::min({least, flat.y, space.size().y - flat.y});
        return least;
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

    /// Returns a random point that is at least `radius` from every wall and edge.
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

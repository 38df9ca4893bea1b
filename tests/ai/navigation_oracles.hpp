// Plain reference code that the navigation tests share.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <vector>

#include "random_scene.hpp"
#include "support/catch.hpp"
#include "toroids/ai/navigation/route.hpp"

namespace toroids::ai::testing {

/// The tiles' edges and the links, written out.
inline Graph graph_of(const TileMap& tiles, const LinkTable& links = {}) {
    Graph graph;
    for (std::size_t i = 0; i < tiles.size(); ++i) {
        std::vector<Edge> edges;
        tiles.for_each_edge(node(i), [&](const Edge& edge) { edges.push_back(edge); });
        for (const LinkEdge& link : links.edges()) {
            if (link.from == node(i)) edges.push_back(link.edge);
        }
        graph.add_node(edges);
    }
    return graph;
}

/// Calls `visit(Segment leg, Point at, float step)` at the middle of each short step of each
/// ordinary leg.
template <class Visit>
void sample_route(const Space& space, const Route& route, Visit visit) {
    for (std::size_t leg = 0; leg < route.legs(); ++leg) {
        if (route.link_at(leg)) continue;
        const Segment line = route.segment(space, leg);
        const int steps = 1 + static_cast<int>(length(line.span) / 3);
        const Vec2 step = line.span / static_cast<float>(steps);
        for (int i = 0; i < steps; ++i)
            visit(line, space.moved(line.start, step * (static_cast<float>(i) + 0.5f)),
                  length(step));
    }
}

/// Requires a route to keep off every wall and edge, and never to go against a current.
inline void require_flyable(const Terrain& terrain, const Route& route, float radius) {
    float min_gap = 1e9f;
    bool against_flow = false;
    sample_route(terrain.space, route, [&](Segment leg, Point at, float) {
        min_gap = std::min(min_gap, clearance_at(terrain.space, at, terrain.walls));
        for (const Current& current : terrain.currents) {
            if (dot(leg.span, current.bed.line.span) < 0 && current.holds(terrain.space, at))
                against_flow = true;
        }
    });
    REQUIRE(min_gap >= radius - 0.01f);
    REQUIRE_FALSE(against_flow);
}

/// The cost of a route's ordinary legs.
inline float sampled_cost(const NavMap& map, const Route& route) {
    const TileMap& tiles = map.tiles.value();
    float cost = 0;
    sample_route(map.terrain.space, route, [&](Segment, Point at, float step) {
        cost += step * tiles[tiles.grid().cell_at(at)].cost;
    });
    return cost;
}

/// Adds two costly areas, and six links of which some are cheaper than flying.
inline void add_costs_and_links(RandomScene& scene, NavMap& map) {
    for (int i = 0; i < 2; ++i) {
        const Wall area{scene.wall().line, scene.random.between(30, 150)};
        map.set_cost(area, scene.random.between(1, 6));
    }
    for (std::uint32_t i = 0; i < 6; ++i) {
        map.add_link({LinkId{i}, scene.point(), scene.point(), scene.random.between(0, 300),
                      i % 2 == 0, scene.random.between(10, 80)});
    }
}

}  // namespace toroids::ai::testing

// Plain reference code that the navigation tests share.
#pragma once

#include <cstddef>
#include <vector>

#include "random_scene.hpp"
#include "toroids/ai/navigation/tile_map.hpp"

namespace toroids::ai::testing {

/// The tiles' edges, written out.
inline Graph graph_of(const TileMap& tiles) {
    Graph graph;
    for (std::size_t i = 0; i < tiles.size(); ++i) {
        std::vector<Edge> edges;
        tiles.for_each_edge(node(i), [&](const Edge& edge) { edges.push_back(edge); });
        graph.add_node(edges);
    }
    return graph;
}

}  // namespace toroids::ai::testing

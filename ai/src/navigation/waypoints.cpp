#include "toroids/ai/navigation/waypoints.hpp"

#include "toroids/ai/navigation/search.hpp"

namespace toroids::ai {
namespace {

constexpr float blocked_distance = std::numeric_limits<float>::infinity();

Graph build_waypoint_graph(const Terrain& terrain, std::span<const Point> sites, float radius) {
    const std::size_t count = sites.size();
    std::vector<float> distances;
    for (const Point from : sites) {
        for (const Point to : sites) {
            const Vec2 offset = terrain.space.displacement(from, to);
            distances.push_back(terrain.is_open({from, offset}, radius) ? length(offset)
                                                                        : blocked_distance);
        }
    }
    const auto distance_between = [&](std::size_t from, std::size_t to) {
        return distances[from * count + to];
    };

    Graph graph;
    for (std::size_t from = 0; from < count; ++from) {
        std::vector<Edge> edges;
        for (std::size_t to = 0; to < count; ++to) {
            bool keep_edge = to != from && distance_between(from, to) < blocked_distance;
            for (std::size_t via = 0; via < count && keep_edge; ++via)
                keep_edge = std::max(distance_between(from, via), distance_between(via, to)) >=
                            distance_between(from, to);
            if (keep_edge)
                edges.push_back({static_cast<NodeId>(to), distance_between(from, to), radius});
        }
        graph.add_node(edges);
    }
    return graph;
}

}  // namespace

Waypoints::Waypoints(const Terrain& terrain, std::span<const Point> sites, float radius)
    : graph_(build_waypoint_graph(terrain, sites, radius)) {
    for (std::size_t from = 0; from < sites.size(); ++from) {
        const SearchTree tree = search(
            graph_, {.from = static_cast<NodeId>(from), .strategy = SearchStrategy::UniformCost});
        for (std::size_t to = 0; to < sites.size(); ++to) {
            const auto goal = static_cast<NodeId>(to);
            hops_.push_back(to != from && tree.reached(goal) ? std::optional(tree.path_to(goal)[1])
                                                             : std::nullopt);
        }
    }
}

}  // namespace toroids::ai

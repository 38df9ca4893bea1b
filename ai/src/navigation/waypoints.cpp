#include "toroids/ai/navigation/waypoints.hpp"

#include "toroids/ai/navigation/search.hpp"

namespace toroids::ai {
namespace {

constexpr float closed = std::numeric_limits<float>::infinity();

Graph link(const Terrain& terrain, std::span<const Point> sites, float radius) {
    const std::size_t count = sites.size();
    std::vector<float> flights;
    for (const Point from : sites) {
        for (const Point to : sites) {
            const Vec2 way = terrain.torus.displacement(from, to);
            flights.push_back(terrain.is_open({from, way}, radius) ? length(way) : closed);
        }
    }
    const auto flight = [&](std::size_t from, std::size_t to) {
        return flights[from * count + to];
    };

    Graph graph;
    for (std::size_t from = 0; from < count; ++from) {
        std::vector<Edge> edges;
        for (std::size_t to = 0; to < count; ++to) {
            bool wanted = to != from && flight(from, to) < closed;
            for (std::size_t stone = 0; stone < count && wanted; ++stone)
                wanted = std::max(flight(from, stone), flight(stone, to)) >= flight(from, to);
            if (wanted) edges.push_back({static_cast<NodeId>(to), flight(from, to), radius});
        }
        graph.add_node(edges);
    }
    return graph;
}

}  // namespace

Waypoints::Waypoints(const Terrain& terrain, std::span<const Point> sites, float radius)
    : graph_(link(terrain, sites, radius)) {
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

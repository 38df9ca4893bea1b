// Every search is compared with a plain Dijkstra, on random graphs and random tile maps.
#include "toroids/ai/navigation/search.hpp"

#include <array>

#include "navigation_oracles.hpp"
#include "support/catch.hpp"
#include "toroids/ai/navigation/tile_map.hpp"

using namespace toroids::ai;
using namespace toroids::ai::testing;

namespace {

constexpr std::array clearances{Clearance{}, Clearance{15, 0}, Clearance{10, 50},
                                Clearance{30, 60}};
constexpr std::array strategies{SearchStrategy::AStar, SearchStrategy::UniformCost,
                                SearchStrategy::BreadthFirst, SearchStrategy::DepthFirst};

double expected_cost(const Edge& edge, Clearance clearance) {
    if (edge.clearance < clearance.required) return unreachable;
    const double squeeze =
        edge.clearance < clearance.preferred ? 1 - edge.clearance / clearance.preferred : 0;
    return edge.cost * (1 + 2 * squeeze);
}

// The graph has loops, dead ends and zero-cost edges, but never two edges between the same pair.
Graph random_graph(Random& random) {
    const std::size_t size = 2 + random.below(30);
    Graph graph;
    for (std::size_t from = 0; from < size; ++from) {
        std::vector<Edge> edges;
        for (std::size_t to = 0; to < size; ++to) {
            if (random.below(size) >= 3) continue;
            edges.push_back({node(to), random.chance(0.1f) ? 0 : random.between(1, 100),
                             random.between(1, 90)});
        }
        graph.add_node(edges);
    }
    return graph;
}

Graph chain(std::size_t size) {
    Graph graph;
    for (std::size_t i = 1; i < size; ++i) graph.add_node(std::array{Edge{node(i)}});
    graph.add_node({});
    return graph;
}

// The cost of a path, or `unreachable` if one of its steps is not an edge or is too narrow.
double expected_cost(const Graph& graph, const std::vector<NodeId>& path, Clearance clearance) {
    double total = 0;
    for (std::size_t i = 1; i < path.size(); ++i) {
        const auto edges = graph.edges(path[i - 1]);
        const auto edge = std::ranges::find(edges, path[i], &Edge::to);
        total += edge == edges.end() ? unreachable : expected_cost(*edge, clearance);
    }
    return total;
}

struct DijkstraOracle {
    const Graph& graph;
    NodeId from;
    Clearance clearance;
    std::vector<double> costs =
        dijkstra(graph, from, [this](const Edge& edge) { return expected_cost(edge, clearance); });
    std::vector<double> hops = dijkstra(graph, from, [this](const Edge& edge) {
        return edge.clearance < clearance.required ? unreachable : 1;
    });

    // Checks each strategy's guarantee, and returns whether there is a path.
    bool check(NodeId to, const std::function<float(NodeId)>& heuristic) const {
        const double min_cost = costs[index_of(to)];
        for (const SearchStrategy strategy : strategies) {
            CAPTURE(strategy);
            const SearchTree tree = search(graph, {from, to, strategy, clearance, heuristic});
            REQUIRE(tree.status() ==
                    (min_cost < unreachable ? SearchStatus::Found : SearchStatus::NoPath));
            REQUIRE(tree.reached(to) == (min_cost < unreachable));
            if (!tree.reached(to)) continue;
            const std::vector<NodeId> path = tree.path_to(to);
            REQUIRE((path.front() == from && path.back() == to));
            REQUIRE(tree[to].cost == Approx(expected_cost(graph, path, clearance)).epsilon(1e-4));
            if (strategy == SearchStrategy::BreadthFirst) {
                REQUIRE(static_cast<double>(path.size() - 1) == hops[index_of(to)]);
            } else if (strategy != SearchStrategy::DepthFirst) {
                REQUIRE(tree[to].cost == Approx(min_cost).epsilon(1e-4));
            }
        }
        return min_cost < unreachable;
    }
};

}  // namespace

TEST_CASE("each strategy meets its guarantee on random directed graphs") {
    int found = 0;
    for (std::uint64_t seed = 0; seed < 400; ++seed) {
        CAPTURE(seed);
        Random random{seed};
        const Graph graph = random_graph(random);
        const Clearance clearance = clearances.at(seed % clearances.size());
        const NodeId to = node(random.below(graph.size()));
        // Any fixed fraction of the true cost to the goal is a consistent heuristic.
        const float share = random.between(0, 1);
        std::vector<float> heuristic_values;
        for (std::size_t i = 0; i < graph.size() && seed % 3 == 0; ++i) {
            const auto left = dijkstra(graph, node(i), [](const Edge& edge) { return edge.cost; });
            heuristic_values.push_back(share *
                                       static_cast<float>(std::min(1e5, left[index_of(to)])));
        }
        std::function<float(NodeId)> heuristic;
        if (!heuristic_values.empty())
            heuristic = [&](NodeId at) { return heuristic_values[index_of(at)]; };
        if (DijkstraOracle{graph, node(random.below(graph.size())), clearance}.check(to, heuristic))
            ++found;
    }
    CHECK(found > 200);
    CHECK(found < 380);
}

TEST_CASE("each strategy meets its guarantee on tile maps with walls and currents") {
    int found = 0;
    for (std::uint64_t seed = 0; seed < 40; ++seed) {
        RandomScene scene(seed, wrap_for(seed));
        const Terrain terrain = scene.terrain(6, 2);
        const TileMap tiles(terrain, 70, 60);
        const Graph graph = graph_of(tiles);
        for (const Clearance clearance : clearances) {
            CAPTURE(seed, clearance.required, clearance.preferred);
            const DijkstraOracle oracle{
                graph, tiles.tile_at(scene.point_with_clearance(terrain, 40)), clearance};
            for (int i = 0; i < 3; ++i) {
                const NodeId to = tiles.tile_at(scene.point());
                if (oracle.check(to, [&](NodeId at) { return tiles.octile_distance(at, to); }))
                    ++found;
            }
        }
    }
    CHECK(found > 240);
    CHECK(found < 460);
}

TEST_CASE("with no goal, a search visits just what can be reached") {
    for (std::uint64_t seed = 0; seed < 100; ++seed) {
        CAPTURE(seed);
        Random random{seed};
        const Graph graph = random_graph(random);
        const DijkstraOracle oracle{graph, node(0), clearances[2]};
        const SearchTree tree = search(graph, {.clearance = oracle.clearance});
        for (std::size_t i = 0; i < graph.size(); ++i) {
            REQUIRE(tree.reached(node(i)) == (oracle.costs[i] < unreachable));
            if (tree.reached(node(i))) REQUIRE(tree[node(i)].cost == about(oracle.costs[i], 0.01));
        }
    }
}

TEST_CASE("a search that runs out of budget does not say that there is no path") {
    const SearchStrategy strategy = GENERATE(from_range(strategies));
    const Graph graph = chain(10);
    const auto status = [&](std::size_t from, std::size_t to, std::size_t budget) {
        const SearchTree tree = search(
            graph, {.from = node(from), .to = node(to), .strategy = strategy, .budget = budget});
        CHECK(tree.expanded() <= budget);
        return tree.status();
    };
    CHECK(status(0, 9, 9) == SearchStatus::Found);
    CHECK(status(0, 9, 8) == SearchStatus::BudgetExhausted);
    CHECK(status(5, 0, 5) == SearchStatus::NoPath);
    CHECK(status(5, 0, 4) == SearchStatus::BudgetExhausted);
    CHECK(status(3, 3, 0) == SearchStatus::Found);
}

TEST_CASE("a search that fails reports the closest node that it reached") {
    const auto heuristic = [](NodeId at) { return std::abs(static_cast<float>(index_of(at)) - 4); };
    const SearchTree tree = search(chain(10), {.to = node(9), .heuristic = heuristic, .budget = 7});
    CHECK(tree.closest() == node(4));
    CHECK(tree.path_to(tree.closest()).size() == 5);
}

TEST_CASE("a narrow edge costs up to three times its base cost") {
    const Clearance clearance{.required = 0, .preferred = 40};
    CHECK(cost_of({.cost = 10}, clearance) == 10);
    CHECK(cost_of({.cost = 10, .clearance = 40}, clearance) == 10);
    CHECK(cost_of({.cost = 10, .clearance = 20}, clearance) == 20);
    CHECK(cost_of({.cost = 10, .clearance = 0}, clearance) == 30);
}

TEST_CASE("A* expands far fewer nodes than uniform cost") {
    std::size_t guided = 0;
    std::size_t blind = 0;
    for (std::uint64_t seed = 0; seed < 30; ++seed) {
        CAPTURE(seed);
        RandomScene scene(seed, wrap_for(seed));
        const Terrain terrain = scene.terrain(4, 1);
        const TileMap tiles(terrain, 40, 60);
        const NodeId to = tiles.tile_at(scene.point_with_clearance(terrain, 40));
        Search query{.from = tiles.tile_at(scene.point_with_clearance(terrain, 40)),
                     .to = to,
                     .heuristic = [&](NodeId at) { return tiles.octile_distance(at, to); }};
        const std::size_t with_heuristic = search(tiles, query).expanded();
        query.strategy = SearchStrategy::UniformCost;
        const std::size_t without = search(tiles, query).expanded();
        REQUIRE(with_heuristic <= without);
        guided += with_heuristic;
        blind += without;
    }
    CHECK(2 * guided < blind);
}

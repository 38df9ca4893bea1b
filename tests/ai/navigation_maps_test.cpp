// Tests of the three world representations: tiles, Dirichlet regions and waypoints.
#include <array>

#include "navigation_oracles.hpp"
#include "support/catch.hpp"
#include "toroids/ai/navigation/regions.hpp"
#include "toroids/ai/navigation/tile_map.hpp"
#include "toroids/ai/navigation/waypoints.hpp"

using namespace toroids::ai;
using namespace toroids::ai::testing;

namespace {

float plain_edge_cost(const Edge& edge) { return edge.cost; }

std::vector<Point> random_sites(RandomScene& scene, const Terrain& terrain, std::size_t count) {
    std::vector<Point> sites(count);
    for (Point& site : sites) site = scene.point_with_clearance(terrain, 20);
    return sites;
}

// The smallest wall gap, and any opposing current, found at even steps along a path.
struct PathSamples {
    static constexpr int steps = 16;
    float min_gap = 1e9f;
    bool against_flow = false;

    PathSamples(const Terrain& terrain, Segment path) {
        for (int i = 0; i <= steps; ++i) {
            const Point at =
                terrain.space.moved(path.start, path.span * (static_cast<float>(i) / steps));
            min_gap = std::min(min_gap, clearance_at(terrain.space, at, terrain.walls));
            for (const Current& current : terrain.currents) {
                if (dot(path.span, current.bed.line.span) <= 0 && current.holds(terrain.space, at))
                    against_flow = true;
            }
        }
    }
};

// The signed area: positive when the corners go clockwise.
float area_of(const std::vector<Vec2>& outline) {
    float twice = 0;
    for (std::size_t i = 0; i < outline.size(); ++i)
        twice += cross(outline[i], outline[(i + 1) % outline.size()]);
    return twice / 2;
}

// How far inside a clockwise, convex outline a place is: negative outside it.
float depth_in(const std::vector<Vec2>& outline, Vec2 place) {
    float min_depth = 1e9f;
    for (std::size_t i = 0; i < outline.size(); ++i) {
        const Vec2 side = outline[(i + 1) % outline.size()] - outline[i];
        if (length(side) > 0.1f)
            min_depth = std::min(min_depth, cross(unit(side), place - outline[i]));
    }
    return min_depth;
}

// The graph of every straight flight between two sites.
Graph visibility_graph(const Terrain& terrain, const std::vector<Point>& sites, float radius) {
    Graph graph;
    for (const Point from : sites) {
        std::vector<Edge> edges;
        for (std::size_t to = 0; to < sites.size(); ++to) {
            const Vec2 way = terrain.space.displacement(from, sites[to]);
            if (terrain.is_open({from, way}, radius)) edges.push_back({node(to), length(way)});
        }
        graph.add_node(edges);
    }
    return graph;
}

// The length of the path given by the next hops. Fails the test if a hop is not an edge.
double next_hop_path_length(const Waypoints& waypoints, NodeId from, NodeId to) {
    double walked = 0;
    for (std::size_t hops = 0; from != to; ++hops) {
        const auto next = waypoints.next_hop(from, to);
        if (!next) return unreachable;
        const auto edges = waypoints.graph().edges(from);
        const auto edge = std::ranges::find(edges, *next, &Edge::to);
        if (edge == edges.end() || hops == waypoints.graph().size()) FAIL("the hops go astray");
        walked += edge->cost;
        from = *next;
    }
    return walked;
}

}  // namespace

TEST_CASE("a tile holds its own centre, and every place is within half a tile of one") {
    for (std::uint64_t seed = 0; seed < 20; ++seed) {
        CAPTURE(seed);
        RandomScene scene(seed, wrap_for(seed));
        const float size = seed == 0 ? 5000 : scene.random.between(60, 300);
        const TileMap tiles = TileMap({scene.space}, size, 50).rebased(scene.shift());
        for (std::size_t i = 0; i < tiles.size(); ++i) {
            REQUIRE(tiles.tile_at(tiles.centre(node(i))) == node(i));
            const Point at = scene.point();
            const Vec2 off = scene.space.displacement(at, tiles.centre(tiles.tile_at(at)));
            REQUIRE(std::abs(off.x) <= tiles.tile_size().x / 2 + 0.01f);
            REQUIRE(std::abs(off.y) <= tiles.tile_size().y / 2 + 0.01f);
        }
    }
}

TEST_CASE("in open space every inner tile has eight neighbours, and the heuristic is exact") {
    for (std::uint64_t seed = 0; seed < 10; ++seed) {
        CAPTURE(seed);
        RandomScene scene(seed, wrap_for(seed));
        const TileMap tiles({scene.space}, scene.random.between(80, 400), 50);
        const Graph graph = graph_of(tiles);
        const NodeId from = tiles.tile_at(scene.point());
        const std::vector<double> costs = dijkstra(graph, from, plain_edge_cost);
        for (std::size_t i = 0; i < costs.size(); ++i) {
            const auto [column, row] = tiles.cell(node(i));
            const auto span = [](bool wraps, std::size_t index, std::size_t count) {
                return wraps ? 3 : std::min(index + 2, count) - std::max(index, std::size_t{1}) + 1;
            };
            REQUIRE(graph.edges(node(i)).size() + 1 ==
                    span(wraps_x(scene.wrap), column, tiles.grid().columns) *
                        span(wraps_y(scene.wrap), row, tiles.grid().rows));
            REQUIRE(tiles.octile_distance(from, node(i)) == about(costs[i], 0.01));
        }
    }
}

TEST_CASE("every tile edge can be flown, and has the clearance that it reports") {
    constexpr float max_clearance = 60;
    for (std::uint64_t seed = 0; seed < 10; ++seed) {
        RandomScene scene(seed, wrap_for(seed), 600, 1000);
        const Terrain terrain = scene.terrain(5, 2);
        const TileMap tiles(terrain, 70, max_clearance);
        const Graph graph = graph_of(tiles);
        for (std::size_t i = 0; i < tiles.size(); ++i) {
            CAPTURE(seed, i);
            const Point from = tiles.centre(node(i));
            REQUIRE(tiles.clearance(node(i)) ==
                    about(std::min(max_clearance, clearance_at(scene.space, from, terrain.walls)),
                          0.01));
            for (const Edge& edge : graph.edges(node(i))) {
                const Vec2 way = scene.space.displacement(from, tiles.centre(edge.to));
                const PathSamples samples(terrain, {from, way});
                REQUIRE_FALSE(samples.against_flow);
                REQUIRE(edge.cost == about(length(way), 0.01));
                REQUIRE(edge.clearance <= samples.min_gap + 0.01f);
                REQUIRE(edge.clearance >=
                        std::min(max_clearance, samples.min_gap) - edge.cost / PathSamples::steps);
            }
        }
    }
}

TEST_CASE("the entry tile is on the near side of a wall that cuts a tile") {
    const Torus space({2000, 1000});
    const Terrain terrain{space, {{{space.point({20, 0}), {0, 1000}}, 5}}};
    const TileMap tiles(terrain, 100, 60);
    const auto entry_x = [&](float x, float radius) {
        const NodeId tile = tiles.entry_tile(terrain, space.point({x, 450}), radius).value();
        return space.coordinates(tiles.centre(tile)).x;
    };
    CHECK(entry_x(5, 5) == about(1950, 0.01));
    CHECK(entry_x(35, 5) == about(50, 0.01));
    CHECK(entry_x(65, 40) == about(150, 0.01));
}

TEST_CASE("regions cover the arena once, and each holds the places that belong to it") {
    for (std::uint64_t seed = 0; seed < 60; ++seed) {
        CAPTURE(seed);
        RandomScene scene(seed, wrap_for(seed), 300, 2000);
        const Space& space = scene.space;
        const std::vector<Point> sites = random_sites(scene, {space}, 1 + seed % 12);
        std::vector<std::vector<Vec2>> outlines;
        float area = 0;
        for (std::size_t i = 0; i < sites.size(); ++i) {
            outlines.push_back(region_outline(space, sites, node(i)));
            area += area_of(outlines.back());
        }
        REQUIRE(area == Approx(space.size().x * space.size().y).epsilon(1e-4));
        for (int i = 0; i < 20; ++i) {
            const Point at = scene.point();
            const std::size_t owner = index_of(region_at(space, sites, at));
            for (std::size_t j = 0; j < sites.size(); ++j) {
                const float depth = depth_in(outlines[j], space.displacement(sites[j], at));
                REQUIRE((j == owner ? depth : -depth) > -0.1f);
            }
        }
    }
}

TEST_CASE("a point equally near to two sites belongs to the earlier site") {
    const Torus space({2000, 1000});
    const Point left = space.point({1750, 0});
    const Point right = space.point({250, 0});
    CHECK(region_at(space, std::array{left, right}, {}) == node(0));
    CHECK(region_at(space, std::array{right, left}, {}) == node(0));
}

TEST_CASE("next hops follow cheapest paths, to wherever straight flights could reach") {
    constexpr float radius = 15;
    int cut_off = 0;
    for (std::uint64_t seed = 0; seed < 30; ++seed) {
        RandomScene scene(seed, wrap_for(seed));
        const Terrain terrain = scene.terrain(7, 2);
        const std::vector<Point> sites = random_sites(scene, terrain, 12);
        const Waypoints waypoints(terrain, sites, radius);
        const Graph visibility = visibility_graph(terrain, sites, radius);
        for (std::size_t from = 0; from < sites.size(); ++from) {
            CAPTURE(seed, from);
            for (const Edge& edge : waypoints.graph().edges(node(from)))
                REQUIRE(std::ranges::count(visibility.edges(node(from)), edge.to, &Edge::to) == 1);
            REQUIRE_FALSE(waypoints.next_hop(node(from), node(from)));
            const auto costs = dijkstra(waypoints.graph(), node(from), plain_edge_cost);
            const auto direct = dijkstra(visibility, node(from), plain_edge_cost);
            for (std::size_t to = 0; to < sites.size(); ++to) {
                REQUIRE(next_hop_path_length(waypoints, node(from), node(to)) ==
                        about(costs[to], 0.01));
                REQUIRE(std::isinf(costs[to]) == std::isinf(direct[to]));
                if (std::isinf(costs[to])) ++cut_off;
            }
        }
    }
    CHECK(cut_off > 0);
}

TEST_CASE("the path between two waypoints goes through a third that lies between them") {
    const Torus space({2000, 1000});
    const std::array sites{space.point({1800, 0}), space.point({0, 50}), space.point({200, 0})};
    CHECK(Waypoints({space}, sites, 10).next_hop(node(0), node(2)) == node(1));
}

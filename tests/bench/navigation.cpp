// The navigation benchmark: building a large maze, opening and closing its doors, and planning a
// route from corner to corner, at once and in slices.
#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <ctime>
#include <numeric>
#include <utility>
#include <vector>

#include "bench/benchmarks.hpp"
#include "toroids/ai/core/random.hpp"
#include "toroids/ai/navigation/grid_map.hpp"
#include "toroids/ai/navigation/navigator.hpp"
#include "toroids/ai/navigation/route_search.hpp"

namespace toroids::bench {
namespace {

// A flat maze of 46x46 rooms on 512x512 tiles. A perfect maze has 2,025 walls, and 25 are taken out
// to make loops, so that a search has a choice of ways.
class BenchMaze {
public:
    enum class Kind : std::uint8_t {
        Branching,  // Kruskal's algorithm: many short dead ends.
        Winding,    // A depth-first walk: long corridors, and a far longer route.
    };

    static constexpr std::size_t rooms = 46;
    static constexpr std::size_t wall_count = 2000;
    static constexpr float tile = 10;
    static constexpr float side = 512 * tile;
    static constexpr float room = side / rooms;

    BenchMaze(Kind kind, std::uint64_t seed) : random_{seed} {
        for (std::size_t i = 0; i < rooms * rooms; ++i) {
            if (i % rooms + 1 < rooms) walls_.emplace_back(i, i + 1);
            if (i / rooms + 1 < rooms) walls_.emplace_back(i, i + rooms);
        }
        for (std::size_t i = walls_.size(); i > 1; --i)
            std::swap(walls_[i - 1], walls_[random_.below(i)]);
        kind == Kind::Branching ? carve_by_kruskal() : carve_depth_first();
        while (walls_.size() > wall_count)
            walls_.erase(walls_.begin() +
                         static_cast<std::ptrdiff_t>(random_.below(walls_.size())));
    }

    ai::Terrain terrain() const {
        ai::Terrain made{ai::Space({side, side}, ai::Wrap::None)};
        for (const auto& [a, b] : walls_) {
            const std::size_t row = b / rooms;
            const ai::Vec2 corner{static_cast<float>(b % rooms), static_cast<float>(row)};
            const ai::Vec2 span = b == a + 1 ? ai::Vec2{0, room} : ai::Vec2{room, 0};
            made.walls.push_back({{made.space.point(corner * room), span}, tile / 2});
        }
        return made;
    }

private:
    using RoomPair = std::pair<std::size_t, std::size_t>;

    void carve_by_kruskal() {
        std::vector<std::size_t> group(rooms * rooms);
        std::iota(group.begin(), group.end(), 0U);
        std::vector<RoomPair> kept;
        for (const auto& [a, b] : walls_) {
            if (group[a] == group[b]) kept.emplace_back(a, b);
            std::ranges::replace(group, std::size_t{group[a]}, std::size_t{group[b]});
        }
        walls_ = kept;
    }

    void carve_depth_first() {
        std::vector<bool> seen(rooms * rooms);
        std::vector<std::size_t> stack{0};
        while (!stack.empty()) {
            const std::size_t here = stack.back();
            seen[here] = true;
            const auto way = std::ranges::find_if(walls_, [&](const RoomPair& wall) {
                return (wall.first == here && !seen[wall.second]) ||
                       (wall.second == here && !seen[wall.first]);
            });
            if (way == walls_.end()) {
                stack.pop_back();
                continue;
            }
            stack.push_back(way->first + way->second - here);
            walls_.erase(way);
        }
    }

    ai::Random random_;
    std::vector<RoomPair> walls_;  // Each stands between two rooms.
};

double cpu_milliseconds() {
    timespec time{};
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time);
    return 1e3 * static_cast<double>(time.tv_sec) + 1e-6 * static_cast<double>(time.tv_nsec);
}

// The least of nine runs, in processor time, so that other work on the machine counts for little.
template <class Work>
double least_cpu_milliseconds(Work work) {
    double least = 1e18;
    for (int round = 0; round < 9; ++round) {
        const double start = cpu_milliseconds();
        work();
        least = std::min(least, cpu_milliseconds() - start);
    }
    return least;
}

// The slowest of 20 doors to open or to close. Each change is to a fresh copy, as in a game that
// keeps snapshots, so the time includes copying whatever the two maps can no longer share.
double slowest_door_milliseconds(const ai::NavMap& closed) {
    double slowest = 0;
    for (std::size_t i = 0; i < 20; ++i) {
        const ai::Wall door = closed.terrain.walls[i * closed.terrain.walls.size() / 20];
        ai::NavMap open = closed;
        open.remove_wall(door);
        slowest = std::max({slowest,
                            least_cpu_milliseconds([&] { ai::NavMap(closed).remove_wall(door); }),
                            least_cpu_milliseconds([&] { ai::NavMap(open).add_wall(door); })});
    }
    return slowest;
}

struct TimedRoute {
    double milliseconds = 0;
    double length = 0;
    std::uint32_t expanded = 0;
    bool found = false;
};

// The time includes smoothing. The search reuses its memory, which helps plain A* the most.
TimedRoute time_corner_route(const ai::NavMap& map, float radius, ai::SearchStrategy strategy) {
    const ai::Space& space = map.terrain.space;
    const ai::Vec2 inset{BenchMaze::room / 2, BenchMaze::room / 2};
    const ai::RouteQuery query{
        space.point(inset), space.point(space.size() - inset), {radius}, strategy};
    ai::RouteSearch search(map, query);
    ai::RoutePlan plan;
    TimedRoute timed{least_cpu_milliseconds([&] {
        search.restart(map, query);
        search.advance();
        plan = search.plan();
    })};
    for (std::size_t leg = 0; leg < plan.route.legs(); ++leg)
        timed.length += length(plan.route.segment(space, leg).span);
    timed.expanded = plan.expanded;
    timed.found = plan.status == ai::RouteStatus::Found;
    return timed;
}

// Prints the times of a sliced search, and returns the slowest call's share of the whole. Each
// call's time is its least in five runs.
double slowest_slice_share(const ai::GridMap& map, ai::SearchStrategy strategy) {
    const ai::PathfindingParams params{.strategy = strategy, .node_budget = 100};
    std::vector<double> slices;
    for (int round = 0; round < 5; ++round) {
        ai::Navigator navigator;
        for (std::size_t call = 0; call == 0 || navigator.is_searching(); ++call) {
            const double start = cpu_milliseconds();
            navigate(map, navigator, {map.grid().centre({1, 1})}, map.grid().centre({500, 510}),
                     {0.3f}, params, {});
            const double time = cpu_milliseconds() - start;
            if (call == slices.size()) slices.push_back(time);
            slices[call] = std::min(slices[call], time);
        }
    }
    const double whole = std::accumulate(slices.begin(), slices.end(), 0.0);
    const double slowest = std::ranges::max(slices);
    fmt::print("| {} | {} | {} | {:.1f} | {:.2f} | {:.1f}% |\n",
               strategy == ai::SearchStrategy::AStar ? "A*" : "hierarchical",
               map.tiles.value().has_costs() ? "yes" : "no", slices.size(), whole, slowest,
               100 * slowest / whole);
    return slowest / whole;
}

// A corridor that doubles back 64 times has a very long route, in long straight runs.
bool bench_sliced_search() {
    fmt::print(
        "\nSliced search: a serpentine of 512x512 cells, 100 nodes a call\n\n"
        "| Search | Costs | Calls | Whole, ms | Slowest call, ms | Share (target 5%) |\n"
        "|---|---|---|---|---|---|\n");
    ai::GridMap map(512, 512, [](ai::Cell cell) {
        const bool is_gap = cell.row % 16 == 4 ? cell.column >= 508 : cell.column < 4;
        return ai::GridCell{.blocked = cell.row % 8 == 4 && !is_gap};
    });
    double worst = 0;
    for (const float cost : {1.0f, 2.0f}) {
        map.set_cell_cost({0, 511}, cost);
        for (const auto strategy : {ai::SearchStrategy::AStar, ai::SearchStrategy::Hierarchical})
            worst = std::max(worst, slowest_slice_share(map, strategy));
    }
    return worst <= 0.05;
}

// In open ground a hierarchical search has more ways to go wrong than in a maze, so this prints how
// the costs of its routes compare with those of A*. It has no target.
void print_scattered_wall_costs(int costly_areas) {
    std::vector<float> ratios;
    for (std::uint64_t seed = 5000; seed < 5100; ++seed) {
        ai::Random random{seed};
        ai::Terrain terrain{ai::Space({2500, 2500}, static_cast<ai::Wrap>(seed % 4))};
        const ai::Space space = terrain.space;
        const auto place = [&] {
            return space.point({random.between(0, 2500), random.between(0, 2500)});
        };
        const auto capsule = [&](float radius) {
            const ai::Vec2 way = ai::direction(random.angle());
            return ai::Wall{{place(), way * random.between(0, 600)}, radius};
        };
        for (int i = 0; i < 50; ++i) terrain.walls.push_back(capsule(15));
        ai::NavMap map(terrain, {25});
        for (int i = 0; i < costly_areas; ++i) map.set_cost(capsule(120), 4);
        for (int i = 0; i < 20; ++i) {
            const std::array ends{place(), place()};
            const auto cost = [&](ai::SearchStrategy strategy) {
                const ai::RoutePlan plan = plan_route(map, ends[0], ends[1], {15}, strategy);
                float sum = 0;
                for (std::size_t leg = 0; leg < plan.route.legs(); ++leg)
                    sum += map.tiles.value().cost_along(plan.route.segment(space, leg));
                return plan.status == ai::RouteStatus::Found ? sum : 0;
            };
            if (const float plain = cost(ai::SearchStrategy::AStar); plain > 500)
                ratios.push_back(cost(ai::SearchStrategy::Hierarchical) / plain);
        }
    }
    std::ranges::sort(ratios);
    const auto excess = [&](std::size_t percent) {
        return 100 * (ratios[ratios.size() * percent / 100] - 1);
    };
    fmt::print(
        "Among 50 scattered walls and {} costly areas, {} hierarchical routes cost {:+.1f}% at the "
        "median, "
        "{:+.1f}% at the 90th percentile and {:+.1f}% at the 99th.\n",
        costly_areas, ratios.size(), excess(50), excess(90), excess(99));
}

}  // namespace

bool bench_navigation() {
    fmt::print(
        "\nNavigation: 512x512 tiles, 2,000 walls, seeds 5000 to 5004\n\n"
        "| Maze | Radius, tiles | Build, ms | Slowest door, ms | Rebuild / door | A*, ms | Nodes | "
        "Hierarchical, ms | Nodes | Times faster | Length |\n"
        "|---|---|---|---|---|---|---|---|---|---|---|\n");
    double slowest_build = 0;
    double least_door_ratio = 1e18;
    double least_route_ratio = 1e18;
    double longest = 0;
    bool all_found = true;
    for (const auto kind : {BenchMaze::Kind::Branching, BenchMaze::Kind::Winding}) {
        for (std::uint64_t seed = 5000; seed < 5005; ++seed) {
            const ai::Terrain terrain = BenchMaze(kind, seed).terrain();
            ai::NavMap map{{terrain.space}};
            const double build =
                least_cpu_milliseconds([&] { map = ai::NavMap(terrain, {BenchMaze::tile}); });
            const double door = slowest_door_milliseconds(map);
            slowest_build = std::max(slowest_build, build);
            least_door_ratio = std::min(least_door_ratio, build / door);
            for (const float tiles : {0.5f, 2.0f}) {
                const float radius = tiles * BenchMaze::tile;
                const TimedRoute plain = time_corner_route(map, radius, ai::SearchStrategy::AStar);
                const TimedRoute fast =
                    time_corner_route(map, radius, ai::SearchStrategy::Hierarchical);
                const double ratio = plain.milliseconds / fast.milliseconds;
                fmt::print(
                    "| {} {} | {} | {:.0f} | {:.2f} | {:.0f} | {:.1f} | {} | {:.2f} | {} | {:.1f} "
                    "| {:+.1f}% |\n",
                    kind == BenchMaze::Kind::Branching ? "branching" : "winding", seed, tiles,
                    build, door, build / door, plain.milliseconds, plain.expanded,
                    fast.milliseconds, fast.expanded, ratio,
                    100 * (fast.length / plain.length - 1));
                least_route_ratio = std::min(least_route_ratio, ratio);
                longest = std::max(longest, fast.length / plain.length);
                all_found = all_found && plain.found && fast.found;
            }
        }
    }
    fmt::print(
        "\nAt worst: a build takes {:.0f} ms (target 200), a door is {:.0f} times faster (100), "
        "and "
        "a route is {:.1f} times faster (10) and {:+.1f}% in length (+5%).\n",
        slowest_build, least_door_ratio, least_route_ratio, 100 * (longest - 1));
    print_scattered_wall_costs(0);
    print_scattered_wall_costs(10);
    const bool slices_are_even = bench_sliced_search();
    return slices_are_even && all_found && slowest_build <= 200 && least_door_ratio >= 100 &&
           least_route_ratio >= 10 && longest <= 1.05;
}

}  // namespace toroids::bench

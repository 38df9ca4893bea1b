// Measures flocking against the library as it was at commit 9529b3a (flocking_baseline.hpp). A step
// is the grid rebuild, the neighbour search, the three rules and the move. In every step each
// version starts from the same boids, in turn, so that all do the same work under the same load.
#include <fmt/format.h>

#include <algorithm>
#include <ctime>
#include <vector>

#include "bench/benchmarks.hpp"
#include "bench/flocking_baseline.hpp"
#include "bench/sim_runs.hpp"
#include "toroids/ai/core/random.hpp"
#include "toroids/ai/steering/flock_steering.hpp"

namespace toroids::bench {
namespace {

using Boids = std::vector<ai::Mover>;

constexpr std::size_t boid_count = 10000;
constexpr int flocking_steps = 300;
constexpr float boid_range = 100;
constexpr float boid_tick = 1 / 60.0f;
constexpr ai::Vec2 flocking_arena{6200, 6200};
constexpr ai::Limits boid_limits{.speed = 120, .acceleration = 300};
constexpr ai::Flocking boid_rules{.separation = 2};

// Adds the processor time that `work` takes, in nanoseconds a boid, to `times`.
template <class Work>
void time_per_boid(std::vector<double>& times, Work work) {
    const std::clock_t start = std::clock();
    work();
    times.push_back(1e9 * static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC / boid_count);
}

template <class World>
ai::Mover flown(const World& world, ai::Mover boid, ai::Vec2 acceleration) {
    boid.velocity = unit(boid.velocity + acceleration * boid_tick, {1, 0}) * boid_limits.speed;
    boid.at = world.moved(boid.at, boid.velocity * boid_tick);
    return boid;
}

// Steps one boid at a time. The type of the world selects the baseline's flock() or the library's.
template <class World, class Grid>
struct PerBoidFlock {
    World world;
    Grid grid{world, boid_range};
    typename Grid::Indices near;
    Boids neighbours;
    Boids next = Boids(boid_count);
    std::size_t neighbour_total = 0;

    void step(const Boids& boids) {
        grid.rebuild(boids, [](const ai::Mover& boid) { return boid.at; });
        for (std::uint32_t i = 0; i < boid_count; ++i) {
            neighbours.clear();
            append_neighbours(boids, i);
            neighbour_total += neighbours.size();
            next[i] = flown(world, boids[i], steer(boids[i], neighbours));
        }
    }
    void append_neighbours(const Boids& boids, std::uint32_t i) {
        grid.within(boids[i].at, boid_range, near);
        for (const std::uint32_t other : near) {
            if (other != i) neighbours.push_back(boids[other]);
        }
    }
    ai::Vec2 steer(const ai::Mover& boid, std::span<const ai::Mover> others) const {
        return flock(world, boid, angle_of(boid.velocity), others, boid_rules, boid_limits);
    }
};

using BaselineFlock = PerBoidFlock<baseline::Torus, baseline::NeighbourGrid>;
using LibraryFlock = PerBoidFlock<ai::Space, ai::NeighbourGrid>;

// Returns how many times faster flock() alone is, given neighbours that are already gathered.
double flock_call_ratio(const Boids& boids, const BaselineFlock& before, LibraryFlock& after) {
    constexpr int rounds = 50;
    after.grid.rebuild(boids, [](const ai::Mover& boid) { return boid.at; });
    after.neighbours.clear();
    std::vector<std::size_t> starts{0};
    for (std::uint32_t i = 0; i < boid_count; ++i) {
        after.append_neighbours(boids, i);
        starts.push_back(after.neighbours.size());
    }
    const std::span<const ai::Mover> all = after.neighbours;
    std::vector<ai::Vec2> accelerations(boid_count);
    const auto steer_all = [&](const auto& version) {
        for (std::size_t i = 0; i < boid_count; ++i)
            accelerations[i] =
                version.steer(boids[i], all.subspan(starts[i], starts[i + 1] - starts[i]));
    };
    std::vector<double> before_times;
    std::vector<double> after_times;
    for (int round = 0; round < rounds; ++round) {
        time_per_boid(before_times, [&] { steer_all(before); });
        time_per_boid(after_times, [&] { steer_all(after); });
    }
    return median(before_times) / median(after_times);
}

}  // namespace

bool bench_flocking() {
    const ai::Space space(flocking_arena, ai::Wrap::Both);
    ai::Random random{first_seed};
    Boids boids(boid_count);
    for (ai::Mover& boid : boids) {
        boid.at = {static_cast<std::uint32_t>(random.next()),
                   static_cast<std::uint32_t>(random.next())};
        boid.velocity = direction(random.angle()) * boid_limits.speed;
        boid.radius = 6;
    }

    BaselineFlock before{baseline::Torus(flocking_arena)};
    LibraryFlock per_boid{space};
    ai::FlockSteering steering(space, boid_range);
    Boids whole(boid_count);
    std::vector<double> before_times;
    std::vector<double> per_boid_times;
    std::vector<double> whole_times;
    // FlockSteering rounds differently, which matters only for a neighbour that is on the very edge
    // of the range or of the blind spot. The tolerance is 0.1% of a tick's greatest change.
    constexpr float tolerance = boid_limits.acceleration * boid_tick / 1000;
    std::size_t whole_differences = 0;
    std::size_t per_boid_differences = 0;
    for (int step = 0; step < flocking_steps; ++step) {
        time_per_boid(before_times, [&] { before.step(boids); });
        time_per_boid(per_boid_times, [&] { per_boid.step(boids); });
        time_per_boid(whole_times, [&] {
            const auto accelerations = steering.steer(boids, boid_rules, boid_limits);
            for (std::size_t i = 0; i < boid_count; ++i)
                whole[i] = flown(space, boids[i], accelerations[i]);
        });
        boids = before.next;
        for (std::size_t i = 0; i < boid_count; ++i) {
            if (per_boid.next[i].velocity != boids[i].velocity) ++per_boid_differences;
            if (length(whole[i].velocity - boids[i].velocity) > tolerance) ++whole_differences;
        }
    }

    constexpr std::size_t moves = boid_count * flocking_steps;
    const double baseline_time = median(before_times);
    const double ratio = baseline_time / median(whole_times);
    fmt::print(
        "\nFlocking: 10,000 boids with {:.1f} neighbours each, the median of {} steps\n\n"
        "| Step | ns a boid | Times faster | Moves that differ, of {} | Target |\n"
        "|---|---|---|---|---|\n| At 9529b3a | {:.0f} | 1 | | |\n",
        static_cast<double>(before.neighbour_total) / moves, flocking_steps, moves, baseline_time);
    fmt::print("| `FlockSteering` | {:.0f} | {:.2f} | {} by 0.1% | At least 2 times |\n",
               median(whole_times), ratio, whole_differences);
    fmt::print("| `within()` and `flock()` | {:.0f} | {:.2f} | {} by any bit | None differ |\n",
               median(per_boid_times), baseline_time / median(per_boid_times),
               per_boid_differences);
    fmt::print("\n`flock()` alone is {:.2f} times faster.\n",
               flock_call_ratio(boids, before, per_boid));
    return ratio >= 2 && per_boid_differences == 0 && whole_differences < moves / 10000;
}

}  // namespace toroids::bench

// Seeded random definitions for geometry, steering, senses, formations and the look-ahead pilot,
// with many values that make no sense. Each must throw when it is built, or run to the end. The
// sanitizers find the rest: a bad index, a division by zero, or a float that does not fit an int.
#include <array>
#include <limits>
#include <memory>
#include <optional>
#include <stdexcept>

#include "random_scene.hpp"
#include "support/catch.hpp"
#include "toroids/ai/foresight/ace.hpp"
#include "toroids/ai/groups/marching.hpp"
#include "toroids/ai/senses/sight.hpp"
#include "toroids/ai/steering/avoidance.hpp"
#include "toroids/ai/steering/flock_steering.hpp"
#include "toroids/ai/steering/pipeline.hpp"
#include "toroids/ai/tactics/flanking.hpp"

using namespace toroids::ai;
using namespace toroids::ai::testing;

namespace {

struct RandomParameters : RandomScene {
    std::vector<Mover> movers;
    std::array<Wall, 1> walls{wall(200)};

    explicit RandomParameters(std::uint64_t seed) : RandomScene(seed, wrap_for(seed)) {
        movers.resize(1 + random.below(6));
        for (Mover& mover : movers) mover = {point(), vector(0, 200), 10};
    }

    // Returns a number near `usual`, or now and then one that makes no sense.
    float number(float usual) {
        constexpr std::array odd{0.0f,
                                 -1.0f,
                                 1e-30f,
                                 1e30f,
                                 std::numeric_limits<float>::infinity(),
                                 std::numeric_limits<float>::quiet_NaN()};
        return random.chance(0.15f) ? odd.at(random.below(odd.size()))
                                    : usual * random.between(0.5f, 2);
    }
    int integer(int usual) {
        return random.chance(0.3f) ? static_cast<int>(random.below(3)) - 1 : usual;
    }
    Limits limits() { return {number(200), number(400), number(0.25f), number(400), number(0.1f)}; }
    Motor motor() { return {number(400), number(100), number(100), {number(3)}, number(50)}; }
    FormationShape shape() {
        FormationShape result{static_cast<Pattern>(random.below(8)), number(50), number(80)};
        if (random.chance(0.5f)) result.fixed = {{}, {{number(50), number(50)}}};
        result.group = random.chance(0.1f) ? ~std::size_t{0} : random.below(4);
        if (random.chance(0.3f)) result.each = std::make_shared<FormationShape>(shape());
        return result;
    }
};

template <class Build>
bool builds_without_error(Build build) {
    try {
        build();
        return true;
    } catch (const std::invalid_argument&) {
        return false;
    }
}

}  // namespace

TEST_CASE("an invalid space, grid, flock or formation shape says what is wrong") {
    const Space space({100, 100}, Wrap::None);
    CHECK_THROWS_WITH(Space({100, 0}, Wrap::X), has_text("side of a space"));
    CHECK_THROWS_WITH(NeighbourGrid(space, 0), has_text("cell size"));
    CHECK_THROWS_WITH(FlockSteering(space, -1), has_text("range of a flock"));
    CHECK_THROWS_WITH(lay_out({.spacing = -1}, 3), has_text("`spacing`"));
    const auto inner = std::make_shared<FormationShape>();
    CHECK_THROWS_WITH(lay_out({.each = inner, .group = 0}, 3), has_text("`group`"));
    inner->each = inner;
    CHECK_THROWS_WITH(lay_out(*inner, 3), has_text("`each`"));
    inner->each.reset();
}

TEST_CASE("a grid or a flock with random parameters throws when built, or runs") {
    int built = 0;
    for (std::uint64_t seed = 0; seed < 300; ++seed) {
        CAPTURE(seed);
        RandomParameters c(seed);
        std::optional<NeighbourGrid> grid;
        std::optional<FlockSteering> steering;
        // A tiny cell size is valid, but gives the largest grid, which is slow to clear.
        const float size = seed % 5 == 0 ? c.number(100) : 100;
        if (!builds_without_error([&] { grid.emplace(c.space, size); })) {
            REQUIRE_THROWS_AS(steering.emplace(c.space, size), std::invalid_argument);
            continue;
        }
        ++built;
        NeighbourGrid::Indices found;
        grid->rebuild(c.movers, [](const Mover& mover) { return mover.at; });
        grid->within(c.point(), c.number(100), found);
        grid->in_cone(c.point(), {}, {c.number(1)}, c.number(100), found);
        grid->nearest(c.point(), 100, found);
        REQUIRE(found.size() == c.movers.size());
        const Flocking flocking{c.number(1),
                                c.number(1),
                                c.number(1),
                                c.number(50),
                                static_cast<Falloff>(seed / 4 % 3),
                                {c.number(2)}};
        flock(c.space, c.movers[0], {}, c.movers, flocking, c.limits());
        REQUIRE(steering.emplace(c.space, size).steer(c.movers, flocking, c.limits()).size() ==
                c.movers.size());
    }
    CHECK(built > 250);
    CHECK(built < 300);
}

TEST_CASE("steering, sight, flanking and the ace run with any parameters") {
    for (std::uint64_t seed = 0; seed < 120; ++seed) {
        CAPTURE(seed);
        RandomParameters c(seed);
        const Space& space = c.space;
        const Mover self{c.point(), c.vector(0, 200), 10};
        const Mover& other = c.movers[0];
        const Limits limits = c.limits();
        const AvoidanceParams avoidance{c.number(1), c.number(10)};
        Wander state;
        wander(space, self, state, {c.number(1)}, c.number(tick_seconds), c.random, limits);
        pursue(space, self, other, limits, c.number(2));
        evade(space, self, other, limits, c.number(2));
        orbit(space, self, other, c.number(200), true, limits);
        avoid(space, self, c.movers, avoidance, c.number(400));
        avoid_walls(space, self, c.walls, c.number(5), c.number(200), c.number(400));
        escape(space, self, {}, c.motor(), c.movers, {}, avoidance);
        const CarActuator car{space, self, {}, c.motor(), c.number(2), tick_seconds};
        AvoidWallConstraint{space, c.walls, c.number(10)}(car.predict({other.at, 100}), {});
        look(space, self.at, {}, {c.number(500), {c.number(1)}, c.number(20)}, other.at,
             {.walls = c.walls});
        REQUIRE(!flanking_path(space, self.at, other.at, {c.number(100), 0}, {1, 0}).legs.empty());

        const std::array contacts{Contact{.mover = other,
                                          .core = 10,
                                          .worth = 1,
                                          .bounce = c.number(1),
                                          .margin_scale = c.number(1)}};
        const AceInput input{.environment = {space, c.number(tick_seconds)},
                             .vehicle = {self,
                                         {},
                                         {c.motor(), c.number(200), c.number(0.3f)},
                                         c.number(50),
                                         c.number(1)},
                             .gun = {.speed = c.number(600),
                                     .life = c.number(1),
                                     .arc = {c.number(1)},
                                     .interval = c.number(0.1f)},
                             .contacts = contacts,
                             .lookahead = {c.number(1), c.integer(4), c.integer(16), c.number(20),
                                           c.random.below(4)}};
        REQUIRE(Ace().fly(input, {}).evasion.rollouts >= 1);
    }
}

TEST_CASE("a formation with a random shape throws when its slots are assigned, or marches") {
    int built = 0;
    for (std::uint64_t seed = 0; seed < 120; ++seed) {
        CAPTURE(seed);
        RandomParameters c(seed);
        std::vector<Member> members(c.movers.size() - 1);
        for (std::uint32_t i = 0; i < members.size(); ++i) members[i] = {i, c.movers[i]};
        Formation formation{.anchor = c.movers[0]};
        if (!builds_without_error([&] { assign_posts(c.space, formation, c.shape(), members); }))
            continue;
        ++built;
        REQUIRE(formation.posts.size() == members.size());
        const NavMap map{{c.space}};
        const std::array gates{Gate{c.space.moved(c.movers[0].at, {50, 0}), {1, 0}, c.number(30)}};
        const FormationPolicy policy{.movement = static_cast<Movement>(c.random.below(6)),
                                     .chokepoint = static_cast<Chokepoint>(c.random.below(4)),
                                     .gate_range = c.number(400)};
        FormationContext context{map, gates, policy, c.limits(), members, {}, {}, c.number(0.1f)};
        const FormationGoal goal{.goal = Mover{c.space.moved(c.movers[0].at, {200, 0})},
                                 .speed = c.number(100)};
        for (; context.now < Ticks{4}; context.now += {1}) march(formation, context, goal);
        const std::array requests{ClaimRequest{.agent = 1, .distance = 50},
                                  ClaimRequest{.agent = 2, .distance = 60}};
        Claims().settle(requests, c.number(30), {10}, {});
    }
    CHECK(built > 40);
    CHECK(built < 110);
}

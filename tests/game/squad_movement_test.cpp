// Tests of squads moving in formation, mostly on the trial levels.
#include <set>

#include "support/catch.hpp"
#include "support/formation_metrics.hpp"

using namespace toroids;
using test::TestMatch;

namespace {

constexpr float raider_radius = 27;

float max_slot_error(const TestMatch& game, const SquadMind& squad) {
    return std::ranges::max(test::slot_errors(game, squad));
}

}  // namespace

TEST_CASE("a wedge of seven circles the torus both ways and through a corner, in its slots") {
    for (const std::uint64_t seed : test::seeds(20)) {
        CAPTURE(seed);
        const test::FormationLapMetrics metrics = test::measure_formation_lap(seed);
        CHECK(metrics.crossed_x);
        CHECK(metrics.crossed_y);
        CHECK(metrics.crossed_corner);
        CHECK(metrics.straight_seconds > 20);
        CHECK(metrics.mean_error < raider_radius);
        CHECK(metrics.slot_swaps == 0);
    }
}

TEST_CASE("twelve ships pass a gate two ships wide and re-form within five seconds",
          "[many-plays]") {
    const std::string level =
        GENERATE("trials/gate-fall-in", "trials/gate-slide", "trials/gate-wait");
    CAPTURE(level);
    TestMatch game(test::shipped_level(level));
    REQUIRE(game.world().ships.size() == 12);
    REQUIRE(game.world().level_map->gates.at(0).width <= 4 * raider_radius);

    std::ptrdiff_t failures = 0;
    for (const std::uint64_t seed : test::seeds(100)) {
        const test::GatePassageTimes metrics =
            test::measure_gate_passage(test::shipped_level(level), seed);
        if (metrics.seconds_to_reform.value_or(INFINITY) > 5 || metrics.hits > 0) ++failures;
    }
    CHECK(failures * 50 <= std::ssize(test::seeds(100)));
}

TEST_CASE("each chokepoint policy passes a gate in its own way") {
    const auto shapes_seen_in = [](const std::string& level) {
        TestMatch game(test::shipped_level(level));
        std::set<std::string> seen;
        for (int i = 0; i < to_ticks(14).count; ++i) {
            game.tick();
            const ai::Formation& formation = *game.squad().formation;
            seen.insert(test::shape_of(game, game.squad()));
            if (formation.chokepoint_phase == ai::ChokepointPhase::Rallying &&
                formation.anchor.velocity == Vec2{})
                seen.insert("waits");
        }
        return seen;
    };
    CHECK(shapes_seen_in("trials/gate-fall-in") == std::set<std::string>{"wedge", "column"});
    CHECK(shapes_seen_in("trials/gate-slide") == std::set<std::string>{"wedge"});
    CHECK(shapes_seen_in("trials/gate-wait") == std::set<std::string>{"wedge", "waits"});
}

TEST_CASE("two squads that meet head-on at a gate both get through, under any two policies") {
    const auto east = GENERATE(ai::Chokepoint::FallIn, ai::Chokepoint::Slide, ai::Chokepoint::Wait);
    const auto west = GENERATE(ai::Chokepoint::FallIn, ai::Chokepoint::Slide, ai::Chokepoint::Wait);
    GameContent content = *test::shipped_level("trials/gate-head-on");
    content.level.squads[SquadDefId{0}].params.formation_policy.chokepoint = east;
    content.level.squads[SquadDefId{1}].params.formation_policy.chokepoint = west;
    const auto level = std::make_shared<const GameContent>(content);
    for (const std::uint64_t seed : test::seeds(10)) {
        CAPTURE(east, west, seed);
        CHECK(test::measure_gate_passage(level, seed).seconds_to_reform);
    }
}

TEST_CASE("every movement policy gets through a gate with every chokepoint policy") {
    const auto movement = GENERATE(ai::Movement::Anchor, ai::Movement::Follow, ai::Movement::Body,
                                   ai::Movement::Offsets);
    const std::string name = GENERATE("fall-in", "slide", "wait");
    GameContent content = *test::shipped_level("trials/gate-" + name);
    content.level.squads[SquadDefId{}].params.formation_policy.movement = movement;
    // The route ends beyond the gate, and the gate is the only way there.
    content.level.map.patrol_routes.at(0) = {
        {content.level.map.space().point({1680, 530}), content.level.map.space().point({330, 540}),
         content.level.map.space().point({700, 540})},
        false};
    const auto level = std::make_shared<const GameContent>(content);
    for (const std::uint64_t seed : test::seeds(3)) {
        CAPTURE(movement, name, seed);
        TestMatch game(level, {.seed = seed});
        game.finish();
        CHECK(game.world().space.distance(game.squad().formation->anchor.at,
                                          game.world().level_point({700, 540})) <
              3 * raider_radius);
        CHECK(max_slot_error(game, game.squad()) < raider_radius);
    }
}

TEST_CASE("a squad with no room to wait beyond a gate falls in instead") {
    const std::string squad =
        GENERATE("ships = { raider = 4 }, shape = 'column'",
                 "ships = { raider = 12 }, shape = 'box'", "ships = { raider = 7 }");
    CAPTURE(squad);
    TestMatch game(R"(
        wall = [{ points = [[0, 0], [0, 1080]] }, { points = [[700, 0], [700, 1080]] }, { points = [[900, 0], [900, 1080]] }]
        gate = [{ at = [700, 540] }, { at = [900, 240] }]
        squad = [{ name = "a", chokepoint = "wait", at = [400, 540], route = [[1600, 400]], )" +
                   squad + " }]");
    game.run(30);
    for (const Ship& ship : game.world().ships)
        CHECK(game.world().level_coordinates(ship.body.at).x > 900);
}

TEST_CASE(
    "a virtual body goes round a gap too narrow for it, but squeezes up to a goal by a wall") {
    TestMatch game(R"(
        wall = [{ points = [[900, 300], [900, 780]] }, { points = [[1500, 0], [1500, 1080]] }]
        gate = [{ at = [900, 540] }]
        squad = [{ name = "a", ships = { raider = 5 }, movement = "body", at = [600, 540], route = [[1430, 540]] }])");
    const World& world = game.world();
    const ai::Tripwire gap{world.level_map->gates.at(0).opening(world.space)};
    for (int i = 0; i < to_ticks(20).count; ++i) {
        game.tick();
        for (const Ship& ship : world.ships)
            REQUIRE_FALSE(crosses(world.space, {ship.previous_position, ship.body.at}, gap));
    }
    CHECK(world.space.distance(game.squad().formation->anchor.at, world.level_point({1430, 540})) <
          raider_radius);
}

TEST_CASE("a line that does not fit beside a wall bends, and keeps its ships apart") {
    TestMatch game(R"(
        wall = [{ points = [[0, 600], [1920, 600]] }]
        squad = [{ name = "a", ships = { raider = 7 }, doctrine = "guard", shape = "line", at = [900, 510] }])");
    game.run(6);
    for (const Ship& a : game.world().ships) {
        for (const Ship& b : game.world().ships) {
            if (a.id < b.id)
                CHECK(game.world().space.distance(a.body.at, b.body.at) > 2 * raider_radius);
        }
    }
    for (const ai::Formation::SlotAssignment& assignment : game.squad().formation->posts)
        CHECK(game.world().space.distance(
                  assignment.station.at,
                  find_by_id(game.world().ships, static_cast<ShipId>(assignment.agent))->body.at) <
              5);
}

TEST_CASE(
    "when the leader dies, a successor takes over within half a second and the shape closes up") {
    for (const std::uint64_t seed : test::seeds(20)) {
        CAPTURE(seed);
        TestMatch game(test::shipped_level("trials/succession"), {.seed = seed});
        game.run(3 + 0.37f * static_cast<float>(seed));
        for (std::size_t left = 6; left >= 4; --left) {
            const Ship* leader = game.leader_of(game.squad());
            REQUIRE(leader);
            game.destroy(leader->id);
            REQUIRE_FALSE(game.leader_of(game.squad()));
            game.run(0.5f - tick_seconds);
            REQUIRE(game.leader_of(game.squad()));
            game.run(3);
            const ai::FormationSlots wedge =
                lay_out(game.match.content->assets.formations[*game.squad().shape], left);
            REQUIRE(game.squad().formation->posts.size() == left);
            for (std::size_t i = 0; i < left; ++i)
                CHECK(game.squad().formation->posts[i].offset == wedge[i].offset);
            CHECK(max_slot_error(game, game.squad()) < raider_radius);
        }
    }
}

TEST_CASE("a squad's first leader is worth a bonus, and its successors are not") {
    TestMatch game(test::shipped_level("trials/succession"));
    for (int i = 0; i < 3; ++i) {
        game.run(1);
        game.world().bombs.push_back({.at = game.leader_of(game.squad())->body.at,
                                      .owner = game.player().identity(),
                                      .radius = 1,
                                      .damage = 9});
    }
    game.run(1);
    CHECK(game.all<event::ShipDestroyed>().size() == 3);
    CHECK(std::ranges::count(game.all<event::PointsScored>(), ScoreBonus::Leader,
                             &event::PointsScored::bonus) == 1);
}

TEST_CASE("losing the tip of a wedge moves nobody, and a ship that joins takes the empty place") {
    TestMatch game(R"(
        squad = [{ name = "wing", ships = { raider = 7 }, at = [400, 540], route = [[1000, 540], [1700, 540], [400, 540]] }]
        trigger = [{ name = "more", after = 6, do = [{ ship = "raider", join = "wing", at = [600, 200] }] }])");
    game.run(3);
    std::vector<std::uint32_t> holders = test::slot_holders(game.squad());
    game.destroy(static_cast<ShipId>(holders.back()));
    holders.pop_back();
    game.run(1);
    CHECK(test::slot_holders(game.squad()) == holders);
    game.run(10);
    holders.push_back(static_cast<std::uint32_t>(game.world().ships.back().id));
    CHECK(test::slot_holders(game.squad()) == holders);
    CHECK(max_slot_error(game, game.squad()) < raider_radius);
}

TEST_CASE("an unprovoked squad loses under 5% of its ships a minute in a rock field") {
    test::RockFieldMetrics sum;
    for (const std::uint64_t seed : test::seeds(30)) {
        const test::RockFieldMetrics run = test::measure_rock_field(seed);
        sum = {sum.ships + run.ships, sum.lost + run.lost, sum.hits + run.hits};
        // The squad must not survive merely by abandoning its formation.
        CHECK(run.in_slot_fraction > 0.5f);
    }
    CHECK(sum.lost * 20 < sum.ships);
}

TEST_CASE("a Dreadnought crosses a crowd of forty almost as fast as empty space") {
    REQUIRE(TestMatch(test::shipped_level("trials/right-of-way")).world().ships.size() ==
            41 + 4);  // The four extra ships are turrets.
    const float alone = test::seconds_to_cross_crowd(1, test::CrowdBehaviour::None);
    for (const std::uint64_t seed : test::seeds(20)) {
        CAPTURE(seed);
        CHECK(test::seconds_to_cross_crowd(seed, test::CrowdBehaviour::GivesWay) <= 1.2f * alone);
    }
    // The crossing is fast because the crowd gives way, not because the Dreadnought pushes through.
    CHECK(test::seconds_to_cross_crowd(1, test::CrowdBehaviour::DoesNotGiveWay) > 2 * alone);
}

TEST_CASE("every shape and every movement policy settles into its slots") {
    const std::string level = GENERATE("trials/shapes", "trials/movement");
    for (const std::uint64_t seed : test::seeds(5)) {
        TestMatch game(test::shipped_level(level), {.seed = seed});
        game.finish();
        CHECK(game.all<event::ShipHit>().empty());
        for (const SquadMind& squad : game.match.squads) {
            CAPTURE(level, seed, game.match.content->level.squads.name(squad.def_id));
            CHECK(max_slot_error(game, squad) < raider_radius);
            CHECK(squad.patrol.arrived);
        }
    }
}

TEST_CASE("a fixed shape gives each slot to the type that it is meant for") {
    for (const std::uint64_t seed : test::seeds(10)) {
        TestMatch game(test::shipped_level("trials/shapes"), {.seed = seed});
        game.tick();
        for (const ai::Formation::SlotAssignment& assignment :
             game.squad("horns")->formation->posts) {
            const Ship& ship =
                *find_by_id(game.world().ships, static_cast<ShipId>(assignment.agent));
            CHECK(game.type_of(ship) == (assignment.offset.x > 0 ? "stalker" : "raider"));
        }
    }
}

TEST_CASE(
    "all four searches find a path, and A* expands fewer nodes than uniform or breadth-first") {
    TestMatch game(test::shipped_level("trials/searches"));
    game.run(0.2f);
    const auto expanded = [&](const char* name) {
        const ai::RoutePlan& plan = game.squad(name)->formation->navigator.plan;
        CHECK(plan.status == ai::RouteStatus::Found);
        return plan.expanded;
    };
    CHECK(expanded("a_star") * 4 < expanded("uniform"));
    CHECK(expanded("a_star") * 4 < expanded("breadth"));
    CHECK(expanded("depth") > 0);
    game.finish();
    for (const char* name : {"a_star", "uniform", "breadth"}) CHECK(game.squad(name)->arrived);
}

TEST_CASE("ships with weak brakes settle in their slots") {
    for (const std::uint64_t seed : test::seeds(10)) {
        CAPTURE(seed);
        TestMatch game(R"(
            squad = [{ name = "s", ships = { raider = 5 }, doctrine = "guard", at = [900, 500], scatter = 300 }]
            rules.ships.raider.handling = { thrust = 400, reverse = 30, strafe = 30, turn = 60 })",
                       {.seed = seed});
        game.run(20);
        for (int second = 0; second < 10; ++second) {
            game.run(1);
            REQUIRE(game.squad().formation->error < 6);
        }
    }
}

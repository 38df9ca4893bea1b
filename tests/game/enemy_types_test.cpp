// Tests of the Drone, Saucer, Stalker and Bomber, each on its own trial level.
#include <set>

#include "brains/think.hpp"
#include "support/catch.hpp"
#include "support/formation_metrics.hpp"
#include "toroids/ai/navigation/regions.hpp"

using namespace toroids;
using test::TestMatch;

namespace {

// Returns 1 when all ships fly in the same direction, and about 0 when their directions are random.
float alignment_of(const World& world) {
    Vec2 sum;
    for (const Ship& ship : world.ships) sum += unit(ship.body.velocity);
    return length(sum) / static_cast<float>(world.ships.size());
}

float spread_of(const World& world) {
    std::vector<Point> positions;
    positions.reserve(world.ships.size());
    for (const Ship& ship : world.ships) positions.push_back(ship.body.at);
    float sum = 0;
    for (const Point at : positions) sum += world.space.distance(at, Space::centroid(positions));
    return sum / static_cast<float>(positions.size());
}

// Returns whether one ship is in front, and the rest form two arms of equal length that spread out
// behind it.
bool is_v_formation(const World& world) {
    Vec2 course;
    for (const Ship& ship : world.ships) course += ship.body.velocity;
    std::vector<Vec2> positions;
    positions.reserve(world.ships.size());
    for (const Ship& ship : world.ships)
        positions.push_back(rotated(world.space.displacement(world.ships[0].body.at, ship.body.at),
                                    -angle_of(course)));
    std::ranges::sort(positions, std::greater(), &Vec2::x);
    std::array<std::vector<float>, 2> arms;
    for (const Vec2 place : std::span(positions).subspan(1))
        arms.at(place.y > positions[0].y ? 1 : 0).push_back(std::abs(place.y - positions[0].y));
    return arms[0].size() == arms[1].size() && std::ranges::is_sorted(arms[0]) &&
           std::ranges::is_sorted(arms[1]);
}

}  // namespace

TEST_CASE("nine Drones left alone fall into a V", "[many-plays]") {
    std::ptrdiff_t formed = 0;
    for (const std::uint64_t seed : test::seeds(20)) {
        TestMatch game(test::shipped_level("trials/flock"), {.seed = seed});
        game.run(15);
        REQUIRE(game.world().ships.size() == 9);
        if (is_v_formation(game.world())) ++formed;
    }
    CHECK(formed * 10 >= 9 * std::ssize(test::seeds(20)));
}

TEST_CASE("without alignment a flock stays together, but has no common heading") {
    TestMatch birds(test::shipped_level("trials/flock"));
    TestMatch insects(test::shipped_level("trials/insects"));
    birds.run(8);
    insects.run(8);
    float bird_alignment = 0;
    float insect_alignment = 0;
    for (int i = 0; i < 10; ++i) {
        birds.run(0.5f);
        insects.run(0.5f);
        bird_alignment += alignment_of(birds.world()) / 10;
        insect_alignment += alignment_of(insects.world()) / 10;
    }
    CHECK(bird_alignment > 0.9f);
    CHECK(insect_alignment < 0.7f);
    CHECK(spread_of(insects.world()) < 250);
}

TEST_CASE("a Drone stings only after its wind-up, takes its turn, and dies when it stings") {
    for (const std::uint64_t seed : test::seeds(10)) {
        CAPTURE(seed);
        TestMatch game(R"(
            player = { at = [1850, 540], lives = 99 }
            trigger = [{ name = "go", do = [{ ship = "drone", count = 8, at = [350, 540] }] }])",
                       {.seed = seed});
        for (int i = 0; i < to_ticks(12).count; ++i) {
            game.tick();
            REQUIRE(std::ranges::count_if(game.world().ships, [](const Ship& ship) {
                        return ship.gun.is_attacking();
                    }) <= 2);
        }
        int stings = 0;
        for (const auto& hit : game.all<event::ShipHit>()) {
            if (!hit.ship.seat) continue;
            ++stings;
            const auto is_matching_wind_up = [&](const auto& wind_up) {
                return wind_up.ship.ship == hit.damage.source->ship &&
                       hit.tick - wind_up.tick >= to_ticks(0.5f) &&
                       hit.tick - wind_up.tick < to_ticks(2);
            };
            CHECK(std::ranges::any_of(game.all<event::WindUpStarted>(), is_matching_wind_up));
            CHECK_FALSE(find_by_id(game.world().ships, hit.damage.source->ship));
        }
        CHECK(stings > 0);
    }
}

TEST_CASE(
    "the Saucer plays its script: it zigzags, follows the beacons, raises the alarm and leaves") {
    for (const std::uint64_t seed : test::seeds(10)) {
        CAPTURE(seed);
        GameContent content = *test::shipped_level("trials/saucer");
        content.level.time_limit.reset();
        content.level.player->lives = 99;
        TestMatch game(std::make_shared<const GameContent>(content), {.seed = seed});
        const World& world = game.world();
        const ShipId saucer = game.enemy().id;
        std::set<int> slopes;
        std::set<std::size_t> beacons;
        bool alarm = false;
        while (const Ship* ship = find_by_id(world.ships, saucer)) {
            REQUIRE(world.now < to_ticks(50));
            REQUIRE(ship->body.angle == upright_heading);
            if (world.now < to_ticks(6.3f))
                slopes.insert(static_cast<int>(ship->body.velocity.y / 100));
            const auto region =
                index_of(ai::region_at(world.space, world.level_map->beacons, ship->body.at));
            if (world.space.distance(ship->body.at, world.level_map->beacons[region]) < 80)
                beacons.insert(region);
            alarm =
                alarm || std::ranges::any_of(game.match.dispatcher.in_flight, [](const auto& mail) {
                    return std::holds_alternative<message::EnemyReport>(mail.second.message);
                });
            game.tick();
        }
        CHECK(slopes == std::set{-1, 0, 1});
        CHECK(beacons.size() >= 2);
        CHECK(alarm);
        CHECK(game.all<event::ShipLeft>().size() == 1);
        CHECK(game.seat().score == 0);
    }
}

TEST_CASE("a script that another state interrupts carries on where it was") {
    GameContent content =
        *test::level_from("objective = 'survive'\nship = [{ type = 'saucer', at = [100, 100] }]");
    content.assets.brains.put("saucer", read_brain(parse_toml(R"(
        [[state]]
        name = "Main"
        script = [{ action = "stop", wait = 3 }, { action = "leave" }]
        transitions = [{ push = "Aside", after = 1, when = "not arrived" }]
        [[state]]
        name = "Aside"
        script = [{ action = "scan" }, { action = "patrol", wait = 0.3 }]
        transitions = [{ pop = true, when = "script_over" }])",
                                                              "test.toml"),
                                                   content.assets, vocabulary().ships));
    TestMatch game(std::make_shared<const GameContent>(content));
    const ShipId id = game.enemy().id;
    game.run(4);
    CHECK(game.state_history_of(id) == "Main Aside Main  ");
    REQUIRE(game.all<event::ShipLeft>().size() == 1);
    CHECK(game.all<event::ShipLeft>()[0].tick > to_ticks(3));
}

TEST_CASE("an alarm brings a ship that could not see or hear the player itself") {
    const std::string level = R"(
        player = { at = [1000, 540] }
        rules.senses.raider = { hearing = 0, sight = 100, all_round = 0 }
        ship = [{ type = "raider", at = [100, 540] }, { type = "saucer", at = [500, 540], velocity = [50, 0], team = ")";
    TestMatch allied(level + R"(red" }])");
    TestMatch rival(level + R"(gold" }])");
    allied.run(2);
    rival.run(2);
    CHECK_THAT(allied.state_history_of(allied.enemy().id), has_text("Chase"));
    CHECK_THAT(rival.state_history_of(rival.enemy().id), !has_text("Chase"));
}

TEST_CASE("a Stalker follows an engine's trail into a nebula, but not a ship that coasts") {
    for (const std::uint64_t seed : test::seeds(10)) {
        CAPTURE(seed);
        const auto flee_by = [&](bool engine) {
            TestMatch game(test::shipped_level("trials/stalker"), {.seed = seed});
            for (int i = 0; i < to_ticks(2).count; ++i) {
                game.player().body.velocity = {200, 0};
                game.tick({.controls = {.thrust = engine ? 0.1f : 0}});
            }
            game.player().body.velocity = {};
            game.run(5);
            return game.state_history_of(game.enemy().id);
        };
        CHECK_THAT(flee_by(true), has_text("Track Pounce"));
        CHECK_THAT(flee_by(false), !has_text("Track") && !has_text("Pounce"));
    }
}

TEST_CASE("a Bomber calls for an escort, which rings it while it makes its runs") {
    for (const std::uint64_t seed : test::seeds(10)) {
        CAPTURE(seed);
        GameContent content = *test::shipped_level("trials/escort");
        content.level.player->lives = 99;
        TestMatch game(std::make_shared<const GameContent>(content), {.seed = seed});
        const ShipId bomber = game.enemy().id;
        game.run(7);
        CHECK(game.squad().escortee == bomber);
        CHECK(test::shape_of(game, game.squad()) == "ring");
        float error = 0;
        for (int i = 0; i < 20; ++i) {
            game.run(1);
            std::vector<float> errors = test::slot_errors(game, game.squad());
            std::ranges::sort(errors);
            error += errors.at(errors.size() / 2) / 20;
        }
        CHECK(error < 54);  // The limit is one ship's length.
        CHECK(game.all<event::BombExploded>().size() >= 4);

        game.destroy(bomber);
        game.run(0.5f);
        CHECK(game.state_of(game.squad()) != "Escort");
    }
}

TEST_CASE("only one squad answers a call for an escort") {
    TestMatch game(R"(
        ship = [{ type = "bomber", at = [900, 540] }]
        squad = [{ name = "a", ships = { raider = 3 }, at = [500, 300] }, { name = "b", ships = { raider = 3 }, at = [500, 800] }])");
    game.run(5);
    CHECK(game.squad("a")->escortee.has_value() != game.squad("b")->escortee.has_value());
}

TEST_CASE("a Bomber cannot turn on the spot, and a lone one hits a player who sits still") {
    for (const std::uint64_t seed : test::seeds(10)) {
        CAPTURE(seed);
        TestMatch game(R"(
            player = { at = [1000, 540], lives = 99 }
            ship = [{ type = "bomber", at = [500, 500], heading = 150 }])",
                       {.seed = seed});
        const float turn_radius =
            type_of(game.enemy(), *game.match.content).handling.motor.turn_radius;
        for (int i = 0; i < to_ticks(25).count; ++i) {
            const RigidBody before = game.enemy().body;
            game.tick();
            const float flown =
                std::max(length(before.velocity), length(game.enemy().body.velocity)) *
                tick_seconds;
            REQUIRE(abs(turn_between(before.angle, game.enemy().body.angle)).radians <=
                    flown / turn_radius + 1e-4f);
        }
        const auto hits = game.all<event::ShipHit>();
        REQUIRE_FALSE(hits.empty());
        for (const auto& hit : hits) CHECK(hit.damage.cause == DamageCause::Blast);
    }
}

TEST_CASE("a Dreadnought under fire keeps to its route, in the direction that the route gives") {
    TestMatch game(R"(
        objective = "survive"
        player = { at = [1000, 700], heading = 200 }
        ship = [{ type = "dreadnought", brain = "convoy", at = [300, 540], route = [[1000, 540], [1900, 540]], loop = false }])");
    while (game.all<event::ShipLeft>().empty()) {
        REQUIRE(game.world().now < to_ticks(18));
        REQUIRE(game.enemy().body.velocity.x > -5);
        game.tick({.fire = true});
    }
    CHECK(game.all<event::ShipHit>().size() > 3);
}

TEST_CASE("each type of ship has a colour, an outline and a voice of its own") {
    const auto types = test::shipped_assets().ships.all();
    const auto is_players = [&](std::size_t i) {
        return types[i].hull.playable ||
               static_cast<ShipTypeId>(i) == test::shipped_assets().drone_ship;
    };
    for (std::size_t i = 0; i < types.size(); ++i) {
        for (std::size_t j = 0; j < i; ++j) {
            // The players' hulls and their drones share one colour, which nothing else has.
            CHECK((types[i].art.colour == types[j].art.colour) == (is_players(i) && is_players(j)));
            // A decoy is exempt, because it is meant to look like the player.
            if (!types[i].hull.lure && !types[j].hull.lure)
                CHECK(types[i].art.body != types[j].art.body);
            CHECK(std::pair(types[i].weapon.sound, types[i].art.arrival) !=
                  std::pair(types[j].weapon.sound, types[j].art.arrival));
        }
    }
}

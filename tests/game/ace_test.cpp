// Tests of the ace autopilot in the real game, and of the rules of its trials.
#include "support/catch.hpp"
#include "support/test_match.hpp"
#include "view/compose_frame.hpp"

using namespace toroids;
using test::TestMatch;

namespace {

// Returns trials/marksman with only one rock, of this size, 200 units ahead of the ship and
// drifting across its path.
TestMatch marksman_with_one_rock(int size) {
    TestMatch game(test::shipped_level("trials/marksman"));
    World& world = game.world();
    world.rocks.resize(1);
    Rock& rock = world.rocks[0];
    rock.size = size;
    rock.shape = circle_shape(8.0f * static_cast<float>(size));
    rock.body = {world.level_point({500, 200}), {10, 0}};
    return game;
}

}  // namespace

TEST_CASE("marksman starts with ten rocks of size 4, placed by seed, clear of the centre") {
    const auto level = test::shipped_level("trials/marksman");
    float fastest = 0;
    for (const std::uint64_t seed : test::seeds(100)) {
        TestMatch game(level, {.seed = seed});
        REQUIRE(game.world().rocks.size() == 10);
        for (const Rock& rock : game.world().rocks) {
            CHECK(rock.shape.radius == 32);
            CHECK(game.world().space.distance(rock.body.at, game.player().body.at) > 150);
            fastest = std::max(fastest, length(rock.body.velocity));
        }
    }
    CHECK(fastest == about(117, 3));
    CHECK(TestMatch(level, {.seed = 1}).world().rocks[0].body.at !=
          TestMatch(level, {.seed = 2}).world().rocks[0].body.at);
}

TEST_CASE("in marksman a rock splits in three at its centre, along its momentum and the shot's") {
    TestMatch game = marksman_with_one_rock(2);
    game.tick({.fire = true});
    while (game.world().rocks.size() == 1) game.tick();
    const auto& rocks = game.world().rocks;
    REQUIRE(rocks.size() == 3);
    const float mass = std::numbers::pi_v<float> * 16 * 16 / 4;
    const Vec2 course = Vec2{10 * mass, -800} / (mass + 1);
    for (std::size_t i = 0; i < 3; ++i) {
        const Vec2 wanted = rotated(course, degrees(15 * (static_cast<float>(i) - 1)));
        CHECK(length(rocks[i].body.velocity - wanted) < 0.01f);
        CHECK(rocks[i].shape.radius == 8);
        const Vec2 at = game.world().level_coordinates(rocks[i].body.at);
        CHECK(length(at - Vec2{500 + 10 * to_seconds(game.world().now), 200}) < 0.01f);
    }
}

TEST_CASE("in marksman shots end at the edge, ten a second, and any touch is fatal") {
    TestMatch game = marksman_with_one_rock(1);
    // The rock is just across the edge that the ship is facing.
    game.world().rocks[0].body = {game.world().level_point({500, 780})};
    game.run(2, {.fire = true});
    CHECK(game.seat().shots == 20);
    CHECK(game.seat().hits == 0);

    game.world().rocks[0].body = {game.world().level_point({530, 400}), {-2, 0}};
    game.run(1.5f, {.ability = ShipAbility::Shield});
    CHECK(game.seat().deaths == 1);
}

TEST_CASE("the ace clears marksman with no deaths, and hardly a miss", "[many-plays]") {
    std::vector<float> seconds;
    for (const std::uint64_t seed : test::seeds(20)) {
        CAPTURE(seed);
        TestMatch game(test::shipped_level("trials/marksman"), {.seed = seed}, "ace");
        game.finish(60);
        CHECK(game.seat().rocks_destroyed == 400);
        CHECK(game.seat().deaths == 0);
        CHECK(game.seat().hits >= 0.99 * game.seat().shots);
        seconds.push_back(to_seconds(game.world().now));
    }
    std::ranges::sort(seconds);
    CHECK(seconds[(seconds.size() - 1) / 2] <= 42.5f);
}

TEST_CASE("the ace clears the closing walls, which kill a ship that does not shoot",
          "[many-plays]") {
    const auto level = test::shipped_level("trials/closing-walls");
    int clears = 0;
    for (const std::uint64_t seed : test::seeds(5)) {
        TestMatch game(level, {.seed = seed}, "ace");
        game.finish(120);
        clears += game.world().progress.outcome == MatchOutcome::Cleared ? 1 : 0;
    }
    CHECK(clears >= 4);
    TestMatch idle(level);
    idle.finish(10);
    CHECK(idle.world().progress.outcome == MatchOutcome::Lost);
}

// A whole run is too long for a test, so this plays the most crowded part. The bench plays it all.
TEST_CASE("the ace outlives the crowd of fifty rocks, and keeps firing", "[many-plays]") {
    int survivals = 0;
    for (const std::uint64_t seed : test::seeds(5)) {
        TestMatch game(test::shipped_level("trials/fifty-rocks"), {.seed = seed}, "ace");
        game.finish(40);
        survivals += game.seat().deaths == 0 && game.seat().rocks_destroyed > 200 ? 1 : 0;
    }
    CHECK(survivals >= 4);
}

TEST_CASE("two aces share marksman's rocks, and seldom shoot the same one", "[many-plays]") {
    for (const std::uint64_t seed : test::seeds(3)) {
        CAPTURE(seed);
        TestMatch game(test::shipped_level("trials/marksman"), {.seed = seed, .seats = 2}, "ace");
        game.finish(25);
        CHECK(game.world().progress.outcome == MatchOutcome::Cleared);
        for (const PlayerState& player : game.world().players) {
            CHECK(player.rocks_destroyed > 160);
            CHECK(player.hits >= 0.93 * player.shots);
        }
    }
}

TEST_CASE("the ace dodges a rock only if its shield will have ended") {
    const auto shield_seconds = GENERATE(0.3f, 3.0f);
    TestMatch game(
        "player = { at = [900, 500] }\n"
        "rules.ships.player.weapon.life = 0.02\n"
        "rules.senses.ace.hunts_rocks = false\n"
        "rock = [{ at = [1150, 500], velocity = [-200, 0] }]",
        {}, "ace");
    game.player().add_boost(PickupKind::Shield, to_ticks(shield_seconds));
    game.run(1.5f);
    CHECK(game.all<event::HitDeflected>().empty() == (shield_seconds < 1));
    CHECK(game.all<event::ShipHit>().empty());
}

TEST_CASE("the ace crosses an edge to reach a rock that its shots cannot") {
    TestMatch game(
        "player = { at = [100, 540] }\n"
        "rock = [{ at = [1800, 540], size = 1 }]\n"
        "rules.ships.player.weapon.wraps = false",
        {}, "ace");
    game.finish(6);
    CHECK(game.world().progress.outcome == MatchOutcome::Cleared);
}

TEST_CASE("the ace does not miss from the very edge, where its muzzle is over the seam") {
    TestMatch game(test::shipped_level("trials/marksman"), {}, "ace");
    game.player().body.at = game.world().level_point({GENERATE(2.0f, 500.0f), 2});
    game.run(8);
    CHECK(game.seat().shots > 30);
    CHECK(game.seat().hits + std::ssize(game.world().shots) >= game.seat().shots - 1);
}

TEST_CASE("the ace clears every campaign level") {
    const std::string level = GENERATE(from_range(test::campaign_levels()));
    for (const std::uint64_t seed : test::seeds(2)) {
        CAPTURE(level, seed);
        TestMatch game(test::shipped_level(level), {.seed = seed}, "ace");
        game.finish();
        CHECK(game.world().progress.outcome == MatchOutcome::Cleared);
    }
}

TEST_CASE("the ace closes in on a target that is out of range") {
    TestMatch game(
        "player = { at = [500, 540] }\nrock = [{ at = [1100, 540], size = 1 "
        "}]\nrules.ships.player.weapon.life = 0.4",
        {}, "ace");
    game.finish(10);
    CHECK(game.world().progress.outcome == MatchOutcome::Cleared);
}

TEST_CASE("the steering overlay shows the trajectories that the ace evaluates") {
    TestMatch game(
        "player = { at = [900, 500] }\n"
        "rules.ships.player.weapon.life = 0.02\n"
        "rock = [{ at = [1150, 500], velocity = [-200, 0] }]",
        {}, "ace");
    game.tick();
    ai::Layers layers;
    layers.set(layers::steering, true);
    const auto shapes = compose_frame(game.match, {}, layers).overlay;
    CHECK(std::ranges::count(shapes, ai::Tone::Faint, &ai::DebugShape::tone) > 100);
    CHECK(std::ranges::any_of(
        shapes, [](const auto& shape) { return shape.text.ends_with("futures weighed"); }));
    game.run(3);
    CHECK(game.all<event::ShipHit>().empty());
    CHECK(game.all<event::HitDeflected>().empty());
}

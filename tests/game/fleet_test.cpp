// Tests of large battles: scattered stock, staggered updates, and the armada levels.
#include "history/match_history.hpp"
#include "match/state_hash.hpp"
#include "sim/top_k.hpp"
#include "support/allocations.hpp"
#include "support/catch.hpp"
#include "support/test_match.hpp"
#include "view/compose_frame.hpp"
#include "view/spectator_camera.hpp"

using namespace toroids;
using test::TestMatch;

namespace {

// Returns `seconds`, or a tenth of it in sanitizer builds.
float scaled_seconds(std::size_t seconds) {
    return static_cast<float>(test::seeds(seconds).size());
}

void play(Match& match, float seconds) {
    TickReport report;
    for (int i = to_ticks(seconds).count; i > 0; --i) {
        report.clear();
        tick(match, {}, report);
    }
}

}  // namespace

TEST_CASE("TopK matches the front of a stable sort, whatever the insertion order") {
    Random random{GENERATE(range<std::uint64_t>(1, 60))};
    std::vector<std::pair<float, std::uint32_t>> all(random.below(20));
    for (std::uint32_t i = 0; i < all.size(); ++i)
        all[i] = {std::round(random.between(-4, 4)) * 1.5f, i};  // This gives ties, +0 and -0.
    TopK<6> top;
    for (const auto& [rank, index] : std::vector(all.rbegin(), all.rend()))
        top.insert(rank, index, index % 5 != 0);

    std::erase_if(all, [](const auto& entry) { return entry.second % 5 == 0; });
    insertion_sort(all, &std::pair<float, std::uint32_t>::first);
    REQUIRE(std::ranges::is_sorted(all));
    all.resize(std::min<std::size_t>(all.size(), 6));
    CHECK(std::ranges::equal(top.indices(), all, {}, {}, &std::pair<float, std::uint32_t>::second));
    CHECK(top.best() == (all.empty() ? std::nullopt : std::optional(all[0].second)));
}

TEST_CASE("the armadas have their stated ship counts, rock counts and density") {
    const TestMatch large(test::shipped_level("trials/armada"));
    const TestMatch small(test::shipped_level("trials/armada-small"));
    for (const auto& [game, tenths] : {std::pair(&large, 10UL), std::pair(&small, 1UL)}) {
        const World& world = game->match.world;
        CHECK(world.ships.size() == 200 * tenths);
        CHECK(world.rocks.size() == 50 * tenths);
        CHECK(game->match.minds.size() == world.ships.size());
        CHECK(std::ranges::all_of(world.ships,
                                  [](const Ship& ship) { return ship.squad && !ship.brain; }));
        CHECK(world.space.size().x * world.space.size().y / (1920 * 1080) ==
              about(10 * static_cast<double>(tenths), 0.01));
    }
    CHECK(std::ranges::count(large.match.world.ships, TeamId{}, &Ship::team) == 1000);
}

TEST_CASE("an armada fights, and is kept at strength") {
    TestMatch game(test::shipped_level("trials/armada-small"));
    game.run(2);
    for (int i = 0; i < static_cast<int>(scaled_seconds(40)); ++i) {
        game.run(1);
        CHECK(static_cast<double>(game.world().ships.size()) == about(200, 32));
        CHECK(game.world().rocks.size() >= 45);
    }
    CHECK(game.all<event::ShipDestroyed>().size() > 2 * test::seeds(40).size());
    CHECK_FALSE(game.world().progress.outcome);
}

TEST_CASE("an armada is the same battle when repeated, shifted, watched or copied") {
    const auto [name, seconds] = GENERATE(std::pair("trials/armada-small", scaled_seconds(20)),
                                          std::pair("trials/armada", scaled_seconds(10) / 4));
    const auto level = test::shipped_level(name);
    Match reference = TestMatch(level).match;
    play(reference, seconds / 2);
    Match copy = reference;
    compose_frame(copy, {}, ai::Layers::all());
    play(reference, seconds / 2);
    play(copy, seconds / 2);
    CHECK(hash_of(copy) == hash_of(reference));

    Match shifted = TestMatch(level, {.shift = {3333.3f, -777}}).match;
    play(shifted, seconds / 2);
    play(shifted, seconds / 2);
    CHECK(hash_of(shifted) == hash_of(reference));
}

TEST_CASE("a fight in which nothing spawns allocates on hardly any tick") {
    // The exceptions are a radio line, and a vector that grows past its capacity.
    GameContent content = *test::shipped_level("trials/armada-small");
    for (std::size_t i = 0; i < content.assets.ships.all().size(); ++i)
        content.assets.ships[static_cast<ShipTypeId>(i)].hull.health = 10000;
    Match match = TestMatch(std::make_shared<const GameContent>(content)).match;
    play(match, 10 + scaled_seconds(10));
    TickReport report;
    int allocating = 0;
    std::size_t events = 0;
    constexpr int ticks = 300;
    for (int i = 0; i < ticks; ++i) {
        report.clear();
        const std::size_t before = test::allocation_count();
        tick(match, {}, report);
        allocating += test::allocation_count() > before ? 1 : 0;
        events += report.events.size();
    }
    CHECK(events > std::size_t{3} * ticks);
    CHECK(allocating < ticks / 10);
}

TEST_CASE("staggered ships hold their controls between updates, and still keep formation") {
    TestMatch game(
        "rules.pacing.steering = 0.1\nobjective = 'survive'\n"
        "squad = [{ name = 'a', ships = { raider = 5 }, at = [900, 500], scatter = 150 }]\n"
        "ship = [{ type = 'depot', team = 'blue', at = [90000, 50000] }]\nsize = [99000, 99000]");
    int changes = 0;
    for (int i = 0; i < 120; ++i) {
        const float before = game.world().ships.back().controls.strafe;
        game.tick();
        changes += game.world().ships.back().controls.strafe != before ? 1 : 0;
    }
    CHECK(changes == about(15, 5));
    game.run(4);
    CHECK(game.squad().formation->error < 27);
}

TEST_CASE("with a player, destroyed stock respawns after a spawn mark") {
    TestMatch game(
        "objective = 'survive'\nplayer = { at = [100, 100] }\n"
        "stock = { renews = true, ship = [{ type = 'raider', brain = 'idle', count = 3 }] }");
    REQUIRE(game.world().ships.size() == 4);
    for (int hit = 0; hit < 50 && game.world().ships.size() == 4; ++hit)
        game.destroy(game.enemy().id);
    game.run(0.5f);
    CHECK(game.world().ships.size() == 3);
    CHECK(game.all<event::SpawnWarningShown>().size() == 1);
    game.run(3);
    CHECK(game.world().ships.size() == 4);
}

TEST_CASE("in an arena too small for the usual clearance, stock is still spread out") {
    TestMatch game(
        "size = [400, 400]\nplayer = { at = [200, 200] }\nstock = { rock = [{ size = 1, count = 3 "
        "}] }");
    const auto& rocks = game.world().rocks;
    for (std::size_t i = 0; i < rocks.size(); ++i)
        CHECK(game.world().space.distance(rocks[i].body.at, rocks[(i + 1) % 3].body.at) > 20);
}

TEST_CASE("invalid stock is refused") {
    CHECK_THAT(test::level_error("stock = { renews = true, rock = [{ count = 3 }] }"),
               has_text("test.toml:1:") && has_text("could never be cleared"));
    CHECK_THAT(test::level_error("stock = { rock = [{ count = 9000 }, { count = 9000 }] }"),
               has_text("18000 things"));
    CHECK_THAT(test::level_error("stock = { rock = [{ delay = 3 }] }"), has_text("delay"));
    CHECK_THAT(test::level_error("stock = { squad = [{ name = 'nobody' }] }"), has_text("nobody"));
    CHECK_THAT(test::level_error("stock = { clearance = 5000, rock = [{}] }"),
               has_text("clearance"));
}

TEST_CASE("a huge battle is drawn in detail only in the spectator's view, and in full as dots") {
    TestMatch game(test::shipped_level("trials/armada-small"));
    SpectatorCamera spectator;
    const auto frame = [&] {
        return compose_frame(game.match, game.report, ai::Layers::all(), {},
                             spectator.view(game.world()));
    };
    const std::size_t everything = game.world().ships.size() + game.world().rocks.size();
    CHECK(frame().distant_dots.size() == everything);
    CHECK(static_cast<double>(frame().ships.size()) == about(70, 60));

    const Point before = frame().spectator_view->centre;
    for (int i = 0; i < 30; ++i) spectator.tick(game.world(), {1, 0});
    CHECK(game.world().space.displacement(before, frame().spectator_view->centre).x > 500);
    for (int i = 0; i < 60; ++i) spectator.tick(game.world(), {}, true);
    CHECK(frame().spectator_view->size.x == about(6072, 1));
    CHECK_FALSE(SpectatorCamera().view(TestMatch(test::shipped_level("trials/skirmish")).world()));
}

TEST_CASE("the history of a crowd keeps fewer snapshots, and can still be rewound") {
    TickReport report;
    MatchHistory history(
        test::level_from("objective = 'survive'\ntime_limit = 600\nsize = [20000, 20000]\n"
                         "stock = { ship = [{ type = 'depot', count = 400, brain = 'idle' }, "
                         "{ type = 'raider', brain = 'idle' }, { type = 'raider', team = 'b', "
                         "brain = 'idle' }] }"),
        {}, {}, report);
    std::uint64_t at_two_seconds = 0;
    while (history.now() < to_ticks(4 * scaled_seconds(40))) {
        report.clear();
        history.advance({}, report);
        if (history.now() == to_ticks(2)) at_two_seconds = hash_of(history.match());
    }
    CHECK(history.snapshot_count() <= 10);
    history.seek(to_ticks(2));
    CHECK(hash_of(history.match()) == at_two_seconds);
    // Reaching 50 s would take a long resimulation, so the seek goes to the next kept snapshot.
    if (history.end() < to_ticks(100)) return;
    history.seek(to_ticks(50));
    CHECK(history.now() > to_ticks(100));
    CHECK(std::ranges::all_of(history.timeline().tracks(), [](const auto& track) {
        return track.first == TimelineTrackId::Level || !track.second.events.empty();
    }));
}

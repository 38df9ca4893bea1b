// Tests of the pilots that have a person's limits.
#include <fmt/format.h>

#include "support/catch.hpp"
#include "support/test_match.hpp"

using namespace toroids;
using test::TestMatch;

namespace {

// Returns a match in which the ship is at rest at `at`, faces right, and has no spawn shield.
TestMatch ship_at_rest(const std::string& pilot, std::uint64_t seed, Vec2 at = {960, 540}) {
    TestMatch game(fmt::format("objective = 'survive'\nplayer = {{ at = [{}, {}], heading = 0 }}\n"
                               "rules.pacing.spawn_shield = 0",
                               at.x, at.y),
                   {.seed = seed}, pilot);
    game.run(2 + static_cast<float>(seed % 3) / ticks_per_second);
    return game;
}

// Adds a hostile shot that starts `offset` from the ship, and would hit it in `seconds`.
void shoot_at_player(TestMatch& game, Vec2 offset, float seconds, std::uint32_t shooter = 9000) {
    game.world().shots.push_back(
        {.mover = {game.world().space.moved(game.player().body.at, offset), offset / -seconds, 4},
         .owner = {.ship = static_cast<ShipId>(shooter), .team = static_cast<TeamId>(1)},
         .expires = game.world().now + to_ticks(2 * seconds)});
}

const Percept& percept_of_pilot(TestMatch& game) {
    return find_by_id(game.match.minds, game.player().id)->perception.percept;
}

// Returns the seconds until the pilot perceives a shot from `offset`, for each of 30 seeds.
std::vector<float> seconds_to_notice(Vec2 at, Vec2 offset) {
    std::vector<float> all;
    for (std::uint64_t seed = 1; seed <= 30; ++seed) {
        TestMatch game = ship_at_rest("casual", seed, at);
        const Ticks fired = game.world().now;
        shoot_at_player(game, offset, 1.4f);
        while (percept_of_pilot(game).shots.empty() && !game.world().shots.empty()) game.tick();
        all.push_back(to_seconds(game.world().now - fired));
    }
    std::ranges::sort(all);
    return all;
}

}  // namespace

TEST_CASE("casual presses keys, and holds each for at least 80 ms") {
    TestMatch game(test::shipped_level("campaign/02"), {}, "casual");
    std::array<std::pair<float, Ticks>, 4> keys{};
    std::array<int, 4> presses{};
    Ticks shortest{1000};
    game.run(1.5f);
    game.player().health = 1000;
    while (game.world().now < to_ticks(45) && !game.world().progress.outcome) {
        game.tick();
        const Command& command = find_by_id(game.match.minds, game.player().id)->output.command;
        REQUIRE_FALSE(command.aim);
        const std::array now{command.controls.turn, command.controls.thrust,
                             command.fire ? 1.0f : 0,
                             command.ability == ShipAbility::Shield ? 1.0f : 0};
        for (std::size_t i = 0; i < keys.size(); ++i) {
            if (now.at(i) == keys.at(i).first) continue;
            REQUIRE((now.at(i) == 0 || std::abs(now.at(i)) == 1));
            if (presses.at(i)++ > 0)
                shortest = std::min(shortest, game.world().now - keys.at(i).second);
            keys.at(i) = {now.at(i), game.world().now};
        }
    }
    CHECK(std::ranges::min(presses) > 2);
    CHECK(to_seconds(shortest) >= 0.08f);
}

TEST_CASE("casual reacts in about 250 ms, and later to what is behind it or across the seam") {
    const std::vector<float> ahead = seconds_to_notice({960, 540}, {400, 0});
    const float median = ahead.at(15);
    CHECK(median == Approx(0.27f).margin(0.05f));
    CHECK(ahead.back() - ahead.front() > 0.1f);
    CHECK(seconds_to_notice({960, 540}, {-400, 0}).at(15) > median + 0.2f);
    CHECK(seconds_to_notice({1800, 540}, {400, 0}).at(15) > median + 0.2f);
}

TEST_CASE("casual tracks the shots of only three ships at once, where novice tracks them all") {
    const auto [pilot, tracked] =
        GENERATE(table<std::string, std::size_t>({{"casual", 3}, {"novice", 5}}));
    TestMatch game = ship_at_rest(pilot, 1);
    for (std::uint32_t i = 0; i < 5; ++i)
        shoot_at_player(game, direction(degrees(20 * static_cast<float>(i) - 40)) * 400, 1.4f,
                        9000 + i);
    game.run(0.5f);
    CHECK(percept_of_pilot(game).shots.size() == tracked);
}

TEST_CASE("casual's shield comes up only after its reaction time") {
    const auto hits_from = [](float seconds) {
        int hits = 0;
        for (std::uint64_t seed = 1; seed <= 20; ++seed) {
            TestMatch game = ship_at_rest("casual", seed);
            shoot_at_player(game, {600 * seconds, 0}, seconds);
            game.run(1);
            hits += static_cast<int>(game.all<event::ShipHit>().size());
        }
        return hits;
    };
    CHECK(hits_from(0.2f) >= 17);
    CHECK(hits_from(0.6f) <= 6);
}

// Tests that the enemies' decisions change a fight. `./run bench fights` measures the same on more
// seeds, against the full targets.
#include <fmt/format.h>

#include "support/catch.hpp"
#include "support/fight_metrics.hpp"
#include "support/tactics_metrics.hpp"

using namespace toroids;
using test::EnemyForce;
using test::TestMatch;

TEST_CASE("Hunters and a led squad land far more hits than a plain brain", "[many-plays]") {
    const EnemyForce force = GENERATE(EnemyForce::Hunters, EnemyForce::LedSquad);
    const std::string pilot = GENERATE("casual", "novice");
    const auto hits = [&](bool has_plain_brains) {
        return test::measure_fights({force, has_plain_brains, pilot, pilot == "casual"},
                                    test::seeds(60))
            .hits;
    };
    CAPTURE(force, pilot);
    CHECK(hits(false) >= 1.25 * hits(true));
}

TEST_CASE("each ploy lands more often when it is ignored than when it is countered",
          "[many-plays]") {
    const auto ploys_against = [](const std::string& pilot) {
        auto ploys =
            test::measure_fights({EnemyForce::Hunters, false, pilot}, test::seeds(90)).ploys;
        ploys.merge(
            test::measure_fights({EnemyForce::LedSquad, false, pilot}, test::seeds(90)).ploys);
        return ploys;
    };
    const auto ignored = ploys_against("casual");
    const auto countered = ploys_against("wary");
    for (const char* ploy : test::counterable_ploys) {
        CAPTURE(ploy, ignored.at(ploy).tries, countered.at(ploy).tries);
        CHECK(ignored.at(ploy).rate() > 0.33);
        CHECK(countered.at(ploy).rate() < 0.85 * ignored.at(ploy).rate());
    }
}

TEST_CASE("a Hunter saves its rounds while the player cannot be hurt") {
    TestMatch game(
        "player.at = [700, 540]\nship = [{ type = 'hunter', at = [1000, 540], heading = 180 }]");
    game.player().add_boost(PickupKind::Shield, to_ticks(8));
    game.run(20);
    REQUIRE_FALSE(game.all<event::WeaponFired>().empty());
    CHECK(to_seconds(game.all<event::WeaponFired>().front().tick) > 7.3f);
    CHECK(game.all<event::HitDeflected>().size() < 3);
}

TEST_CASE("a ship that is wedged backs out") {
    const std::string type = GENERATE("bomber", "stalker");
    const auto level = test::level_from(fmt::format(R"(
        objective = "survive"
        player.at = [1300, 540]
        rock = [{{ at = [790, 440], size = 4 }}, {{ at = [790, 640], size = 4 }}, {{ at = [900, 540], size = 3 }}]
        ship = [{{ type = "{}", at = [670, 540], route = [[1500, 540], [1500, 100]] }}]
        rules.rocks.density = 100)",
                                                    type));
    for (const std::uint64_t seed : test::seeds(10))
        CHECK(test::longest_stall(level, seed, "idle") < 5);
}

// Tests of duels: the two seats, the figures by team, and the rule that forces a result.
#include "sim/modes/duel.hpp"

#include "editor/scene_export.hpp"
#include "match/event_log.hpp"
#include "match/state_hash.hpp"
#include "support/catch.hpp"
#include "support/recorded_match.hpp"
#include "support/test_match.hpp"
#include "view/compose_frame.hpp"

using namespace toroids;
using test::TestMatch;

namespace {

constexpr PlayerSeat first_duellist{0};
constexpr PlayerSeat second_duellist{1};

// The first ship points at the second, and both are inside the closed zone.
const std::string facing_duel = R"(
    player = { at = [860, 540] }
    rival = { at = [1060, 540] }
)";

const std::string quick_zone = "rules.duel = { zone_after = 1, zone_closes_in = 2 }\n";

SimResult sim_result_of(const TestMatch& game) {
    SimResult result;
    result.add(game.match);
    return result;
}

}  // namespace

TEST_CASE("a duel has two seats on opposing teams, and each side's figures are counted") {
    TestMatch game(facing_duel + "rules.ships.player.hull.health = 1\nrules.duel.kill_score = 70",
                   {.seats = 1});
    REQUIRE(game.world().players.size() == 2);
    const Frame frame = compose_frame(game.match, {}, {});
    CHECK(frame.ships[0].colour != frame.ships[1].colour);
    CHECK(frame.hud.players[1].colour == frame.ships[1].colour);

    game.tick({.fire = true});
    game.run(0.5f);
    CHECK(game.world().players[0].lives == 3);
    CHECK(game.world().players[1].lives == 2);
    game.run(2);
    const Ship* rival = game.world().player_ship(second_duellist);
    REQUIRE(rival != nullptr);
    CHECK(rival->team != game.player().team);
    CHECK(game.world().space.distance(rival->body.at, game.player().body.at) > 370);

    CHECK_THAT(result_line(sim_result_of(game), {}),
               has_text(R"("teams":{"blue":{"ships":1,"kills":1,"deaths":0,"shots":1,"hits":1,)"
                        R"("damage":1,"rocks_destroyed":0,"score":70},)"
                        R"("gold":{"ships":2,"kills":0,"deaths":1,"shots":0,"hits":0,)"
                        R"("damage":0,"rocks_destroyed":0,"score":0}})"));
    CHECK(test::level_from(editor::export_scene(game.match))->level.is_duel());
}

TEST_CASE("in any level, the players' team has the players' figures") {
    TestMatch game(test::shipped_level("campaign/02"), {.seats = 2}, "fsm");
    game.finish(40);
    const SimResult result = sim_result_of(game);
    REQUIRE(result.teams.size() == 2);
    CHECK(result.teams[0].shots == result.totals.shots);
    CHECK(result.teams[0].hits == result.totals.hits);
    CHECK(result.teams[0].score == result.totals.score);
    CHECK(result.teams[0].rocks_destroyed == result.totals.rocks_destroyed);
    CHECK(result.teams[1].deaths == game.world().progress.enemies_destroyed);
    CHECK(result.teams[1].deaths > 0);
    CHECK_FALSE(game.world().duel);
}

TEST_CASE("what strengthens enemies leaves the rival alone, and a ram hurts both players") {
    TestMatch game(R"(
        enemy_rank = 5
        player = { at = [860, 540], velocity = [200, 0] }
        rival = { at = [1060, 540], velocity = [-200, 0] })",
                   {.difficulty = Difficulty::Easy});
    const Ship& rival = game.world().ships[1];
    CHECK(rival.rank == 0);
    CHECK(difficulty_rules_for(game.world(), *game.match.content, rival.team).reaction == 1);
    game.run(1);
    CHECK(game.world().ships[0].health == 2);
    CHECK(game.world().ships[1].health == 2);
}

TEST_CASE("the zone destroys a shielded ship outside it, wherever the seam is") {
    const Vec2 shift = GENERATE(Vec2{}, Vec2{960, 540});
    TestMatch game(quick_zone + R"(
        rules.ships.player.abilities.shield = 60
        player = { at = [100, 540], lives = 1 }
        rival = { at = [1060, 540] })",
                   {.shift = shift});
    game.run(10, {.ability = ShipAbility::Shield});
    const auto hits = game.all<event::ShipHit>();
    REQUIRE(hits.size() == 3);
    // The zone's radius falls from 1102 to 220 in 2 s, and so passes 860 at 1.55 s.
    CHECK(hits[0].tick == to_ticks(1.55f + 1.5f));
    CHECK(hits[1].tick - hits[0].tick == to_ticks(1.5f));
    CHECK(hits[2].damage.cause == DamageCause::Zone);
    CHECK(game.all<event::SafeZoneClosing>().size() == 1);
    CHECK(game.world().progress.outcome == MatchOutcome::Lost);
    CHECK_THAT(
        result_line(sim_result_of(game), {}),
        has_text(R"("winner":"gold")") && has_text(R"("winning_seat":2,"decided_by":"knockout")"));
}

TEST_CASE("pilots fly into the zone, and a ship respawns inside it") {
    const std::string apart = R"(
        rules.duel = { zone_after = 1, zone_closes_in = 10 }
        rules.ships.player.weapon.life = 0.02
        player = { at = [100, 100] }
        rival = { at = [100, 400] })";
    TestMatch game(apart, {}, GENERATE("casual", "fsm", "ace"));
    game.run(14);
    CHECK(std::ranges::count(game.all<event::ShipHit>(), DamageCause::Zone,
                             [](const auto& hit) { return hit.damage.cause; }) <= 1);

    TestMatch idle(apart);
    idle.run(12);
    const auto spawns = idle.all<event::ShipSpawned>();
    REQUIRE(spawns.size() == 4);
    for (const auto& spawn : {spawns[2], spawns[3]}) {
        // The zone's radius falls by 88.2 a second. The place is chosen 1 s before the ship comes.
        const float radius = 1102.5f - 88.2f * (to_seconds(spawn.tick) - 2);
        CHECK(idle.world().space.distance(spawn.at, idle.world().duel->zone.centre) <
              0.81f * radius);
    }
}

TEST_CASE("at the time limit, more ships win, then more hull, and then more damage") {
    const std::size_t seat = GENERATE(0U, 1U);
    const DuelDecider decider =
        GENERATE(DuelDecider::Ships, DuelDecider::Hull, DuelDecider::Damage);
    TestMatch game("time_limit = 1" + facing_duel);
    World& world = game.world();
    // The loser leads in every later tie-break.
    world.teams.at(decider == DuelDecider::Damage ? seat : 1 - seat).damage = 1;
    if (decider != DuelDecider::Damage)
        world.ships[decider == DuelDecider::Hull ? 1 - seat : seat].health = 2;
    if (decider == DuelDecider::Ships) world.players[1 - seat].lives = 2;
    game.finish();
    CHECK(world.now == to_ticks(1));
    CHECK(sim_result_of(game).winning_seat == static_cast<PlayerSeat>(seat));
    CHECK(sim_result_of(game).decided_by == decider);
}

TEST_CASE("a fair coin settles a duel whose last ships fall together", "[many-plays]") {
    const auto level = test::level_from(R"(
        rules.ships.player.hull.health = 1
        player = { at = [900, 540], velocity = [200, 0], lives = 1 }
        rival = { at = [1020, 540], velocity = [-200, 0], heading = 180 })");
    int first_wins = 0;
    for (const std::uint64_t seed : test::seeds(400)) {
        TestMatch game(level, {.seed = seed});
        game.finish(2);
        REQUIRE(game.world().duel->decided_by == DuelDecider::Coin);
        first_wins += winning_seat(game.world(), level->level) == first_duellist ? 1 : 0;
    }
    CHECK(std::abs(first_wins - 200) < 40);
}

TEST_CASE("ships with pilots' brains on two teams get a result, and other ships fight on") {
    const auto staged = [](const std::string& brain) {
        return "rules.duel.time_limit = 2\nship = [{ type = 'wingman', brain = 'fsm', team = 'a', "
               "at = [100, 100] }, { type = 'wingman', brain = '" +
               brain + "', team = 'b', at = [1060, 640] }]";
    };
    TestMatch pilots(staged("ace"));
    pilots.finish(3);
    CHECK(pilots.world().progress.winner);
    CHECK_FALSE(sim_result_of(pilots).winning_seat);
    TestMatch others(staged("wingman"));
    others.finish(3);
    CHECK_FALSE(others.world().progress.outcome);
    CHECK_FALSE(TestMatch("time_limit = 20\n" + staged("ace")).world().duel);
    CHECK_FALSE(TestMatch("force_result = false\n" + staged("ace")).world().duel);
    CHECK(TestMatch("force_result = true\n" + staged("wingman")).world().duel);
}

TEST_CASE("the idle pilot touches no control, even outside the zone") {
    TestMatch game(
        "player = { at = [100, 100] }\nrival = { at = [960, 540] }\n"
        "rules.duel = { zone_after = 0, zone_closes_in = 1 }",
        {}, "idle");
    game.run(2);
    CHECK(game.player().body.velocity == Vec2{});
}

TEST_CASE("a pilot that shoots beats one that does not, from either seat", "[many-plays]") {
    const auto level = test::shipped_level("trials/duel");
    const std::string pilot = GENERATE("casual", "fsm", "ace");
    const PlayerSeat seat = GENERATE(first_duellist, second_duellist);
    TestMatch game(level, {}, "idle");
    set_pilot(game.match, seat, level->assets.brains.find(pilot), game.report);
    game.finish();
    CHECK(sim_result_of(game).winning_seat == seat);
    CHECK(sim_result_of(game).teams[index_of(seat)].kills > 0);
}

TEST_CASE("a duel with a closing zone is the same when shifted, and its replay verifies") {
    const auto level = test::level_from(quick_zone + facing_duel);
    TestMatch plain(level, {}, "fsm");
    TestMatch shifted(level, {.shift = {777, 555}}, "fsm");
    plain.run(12);
    shifted.run(12);
    CHECK(hash_of(plain.match) == hash_of(shifted.match));

    test::RecordedMatch recorded(test::make_replay_header(level));
    recorded.run(5);
    recorded.recorder.close();
    CHECK(recorded.recorder.file_bytes().starts_with("toroids replay 3\n"));
    CHECK(test::replay_verify_error(recorded.recorder.file_bytes()) == "none");
}

TEST_CASE("a level whose rival makes no duel is refused") {
    CHECK_THAT(test::level_error("rival = { at = [1, 1] }"), has_text("add a [player]"));
    CHECK_THAT(test::level_error("objective = 'duel'\nplayer = { at = [1, 1] }"),
               has_text("needs a [player] and a [rival]"));
    CHECK_THAT(test::level_error("objective = 'survive'" + facing_duel), has_text("is a duel"));
    CHECK_THAT(
        test::level_error("player = { at = [1, 1] }\nrival = { at = [500, 1], team = 'Blue' }"),
        has_text("the player's team"));
}

// Tests of the ships that use goal-oriented action planning (GOAP): Hunters, Snipers and Sappers.
#include <set>

#include "match/state_hash.hpp"
#include "support/catch.hpp"
#include "support/tactics_metrics.hpp"

using namespace toroids;
using test::TestMatch;

namespace {

const GoapDef& goap_def_of(const std::string& brain) {
    const Assets& assets = test::shipped_assets();
    return *assets.brains[*assets.brains.find(brain)].decision_maker_as<GoapDef>();
}

const Mind& mind_of(TestMatch& game) { return *find_by_id(game.match.minds, game.enemy().id); }
const GoapState& goap_state_of(TestMatch& game) {
    return std::get<GoapState>(mind_of(game).decision.decision_maker);
}

// Runs until the first enemy is executing the named plan step, and returns that step's target.
Target run_to_step(TestMatch& game, const std::string& name) {
    const DecisionMakerDef& decision_maker =
        *game.match.content->assets.brains[mind_of(game).brain].decision_maker;
    for (;; game.tick()) {
        REQUIRE(game.world().now < to_ticks(60));
        const GoapState& goap_state = goap_state_of(game);
        const auto step = goap_state.run.current();
        if (step && name_of(decision_maker, index_of(*step)) == name)
            return goap_state.record.targets[goap_state.run.step];
    }
}

// Returns a level with a player that cannot die, and an enemy of this type that is facing it.
std::string duel_level(const std::string& type, const std::string& more,
                       const std::string& others = "") {
    return "objective = 'survive'\nplayer = { at = [600, 540] }\nrules.ships.player.hull.health = "
           "500\n"
           "ship = [{ type = '" +
           type + "', at = [1150, 540], heading = 180 }, " + others + "]\n" + more;
}

std::vector<event::GadgetUsed> uses_of(const TestMatch& game, Gadget gadget) {
    std::vector<event::GadgetUsed> uses;
    std::ranges::copy_if(game.all<event::GadgetUsed>(), std::back_inserter(uses),
                         [&](const event::GadgetUsed& use) { return use.gadget == gadget; });
    return uses;
}

}  // namespace

TEST_CASE("the three planners use every shared action in play, and every plan is valid",
          "[many-plays]") {
    std::set<std::string> used;
    for (const char* level : {"campaign/06", "campaign/07", "trials/sapper", "trials/hunter"}) {
        for (const std::uint64_t seed : test::seeds(16)) {
            TestMatch game(test::shipped_level(level), {.seed = seed},
                           seed % 2 == 0 ? "idle" : "novice");
            game.finish();
            for (const MindTrace& trace : game.mind_traces) {
                const auto* goap =
                    game.match.content->assets.brains[trace.brain].decision_maker_as<GoapDef>();
                if (!goap) continue;
                const ai::GoapDomain& domain = goap->domain;
                if (const auto* began = std::get_if<mind_event::BehaviourStarted>(&trace.event)) {
                    used.insert(domain.actions()[began->index].name);
                } else if (const auto* record = std::get_if<GoapPlanRecord>(&trace.event);
                           record != nullptr && record->decision.goal) {
                    const ai::ReplanTrace& plan = record->decision;
                    REQUIRE(is_valid(domain.actions(), plan.facts.flags & ~domain.imagined(),
                                     plan.steps, domain.goal(*plan.goal).wants));
                }
            }
        }
    }
    const auto shared = test::shipped_assets().actions->domain.actions();
    CHECK(shared.size() >= 16);
    for (const ai::PlanAction& action : shared) {
        CAPTURE(action.name);
        CHECK(used.contains(action.name));
    }
    CHECK(goap_def_of("hunter").domain.actions().size() < shared.size());
}

TEST_CASE("a Hunter plans again within 0.3 s of noticing that its target is gone") {
    const auto [step, scene, others] = GENERATE(table<std::string, std::string, std::string>({
        // With the rock here, throwing it is a cheaper plan than an ambush.
        {"line_up_rock", "rock = [{ at = [900, 700], size = 2 }]", ""},
        {"go_to_depot", "", "{ type = 'depot', at = [1500, 900] }"},
        {"take_power_up", "pickup = [{ type = 'spread', at = [1500, 250] }]", ""},
    }));
    for (const std::uint64_t seed : test::seeds(10)) {
        CAPTURE(step, seed);
        TestMatch game(duel_level("hunter", scene, others), {.seed = seed});
        if (step != "take_power_up") game.run(0.1f);
        const Target target = run_to_step(game, step);
        const Ticks gone = game.world().now;
        const Ticks planned = goap_state_of(game).record.decision.at;
        if (const auto* depot = std::get_if<ShipId>(&target)) game.destroy(*depot);
        game.world().rocks.clear();
        game.world().pickups.clear();

        // The Hunter has noticed once it acts on a percept that was taken after the target
        // vanished.
        while (mind_of(game).perception.percept.sampled_at <= gone) game.tick();
        const Ticks noticed = game.world().now;
        CHECK(noticed - gone < to_ticks(0.4f));
        while (goap_state_of(game).record.decision.at == planned &&
               game.world().now - noticed < to_ticks(0.3f))
            game.tick();
        const GoapPlanRecord& record = goap_state_of(game).record;
        CHECK(record.decision.reason == ai::ReplanReason::Abandoned);
        CHECK(record.decision.goal);
        CHECK(std::ranges::count(record.targets, target) == 0);
    }
}

TEST_CASE("a patrol is not held up by a beacon that a depot sits on") {
    const auto level = test::level_from(R"(
        objective = "survive"
        beacon = [{ name = "Pumps", at = [500, 500] }, { name = "Yard", at = [1200, 500] }]
        ship = [{ type = "depot", at = [500, 500] }, { type = "hunter", at = [300, 300] }])");
    for (const std::uint64_t seed : test::seeds(5))
        CHECK(test::longest_stall(level, seed, "idle") < 3);
}

TEST_CASE("a wanderer does not try for ever to fly up a current") {
    const auto level = test::level_from(R"(
        objective = "survive"
        current = [{ from = [900, 500], to = [500, 500], width = 300, speed = 380 }]
        ship = [{ type = "drone", at = [200, 500] }])");
    for (const std::uint64_t seed : test::seeds(20))
        CHECK(test::longest_stall(level, seed, "idle") < 3);
}

TEST_CASE("no enemy stalls for 5 s in any level", "[many-plays]") {
    const auto file = GENERATE(from_range(test::shipped_levels()));
    for (const std::uint64_t seed : test::seeds(4)) {
        CAPTURE(file, seed);
        CHECK(test::longest_stall(test::shipped_level(file), seed, seed % 2 == 0 ? "idle" : "fsm") <
              5);
    }
}

TEST_CASE("the stall detector finds a ship that is stuck") {
    CHECK(test::longest_stall(
              test::level_from(duel_level(
                  "hunter",
                  "rules.ships.hunter.handling.top_speed = 1\nrules.senses.hunter.sight = "
                  "0\nrules.senses.hunter.all_round = 0")),
              1, "idle") > 5);
}

TEST_CASE("most of a Hunter's attacks are plans of three steps or more", "[many-plays]") {
    test::HunterPlanCounts sum;
    for (const std::uint64_t seed : test::seeds(40))
        sum += test::measure_hunters("trials/hunter", seed);
    CHECK(sum.died >= 30);
    CHECK(3 * sum.finished_long_plan > sum.died);
    CHECK(3 * sum.long_plans > 2 * sum.plans);
}

TEST_CASE("with equal hulls, guns and senses, the smart side wins two fights in three",
          "[many-plays]") {
    const std::string level = GENERATE("trials/planner-vs-fsm", "trials/led-vs-loose");
    CAPTURE(level);
    TestMatch odd(test::shipped_level(level), {.seed = 1});
    TestMatch even(test::shipped_level(level), {.seed = 2});
    CHECK(odd.world().level_coordinates(odd.enemy().body.at).x < 960);
    CHECK(even.world().level_coordinates(even.enemy().body.at).x > 960);
    const Assets& assets = odd.match.content->assets;
    const auto senses_of = [&](const Ship& ship) {
        const SenseParams& s = assets.brains[find_by_id(odd.match.minds, ship.id)->brain].senses;
        return std::tuple(s.aim_error.radians, s.reaction.count, s.period.count, s.sight.range,
                          s.sight.half_angle.radians, s.sight.all_round, s.hearing, s.memory.count);
    };
    for (const Ship& ship : odd.world().ships) {
        CHECK(odd.type_of(ship) == "raider");
        CHECK(senses_of(ship) == senses_of(odd.world().ships.back()));
    }

    const auto seeds = test::seeds(200);
    const auto wins = std::ranges::count_if(
        seeds, [&](auto seed) { return test::smart_side_wins(test::shipped_level(level), seed); });
    CHECK(wins * 100 >= std::ssize(seeds) * 65);
}

TEST_CASE("the planner is still ahead when the state machine has its reflexes", "[many-plays]") {
    const auto level = test::duel_with_equal_reflexes();
    const auto seeds = test::seeds(200);
    const auto wins =
        std::ranges::count_if(seeds, [&](auto seed) { return test::smart_side_wins(level, seed); });
    CHECK(wins * 100 >= std::ssize(seeds) * 55);
}

TEST_CASE("a planner that has yet to plan hashes the same wherever the seam is") {
    const auto level = test::shipped_level("trials/hunter");
    CHECK(hash_of(TestMatch(level).match) ==
          hash_of(TestMatch(level, {.shift = {777, 333}}).match));
}

TEST_CASE("a Sniper hits a habitual dodger far more often with its predictor") {
    const auto pattern = GENERATE(test::DodgePattern::Left, test::DodgePattern::Right,
                                  test::DodgePattern::Alternating);
    for (const std::uint64_t seed : test::seeds(3)) {
        CAPTURE(pattern, seed);
        const auto with_predictor = test::measure_sniper(pattern, true, seed);
        const auto without_predictor = test::measure_sniper(pattern, false, seed);
        REQUIRE(without_predictor.shots > 10);
        CHECK(with_predictor.hits > without_predictor.hits + with_predictor.shots / 5);
    }
}

TEST_CASE("a Sniper shoots across the seam, after its laser has shown the line") {
    TestMatch game(
        "objective = 'survive'\nplayer = { at = [300, 540] }\nship = [{ type = 'sniper', at = "
        "[1480, 540] }]");
    while (game.all<event::ShipHit>().empty() && game.world().now < to_ticks(15)) game.tick();
    REQUIRE(game.all<event::ShipHit>().size() == 1);
    const auto shot = game.all<event::WeaponFired>().back();
    CHECK(game.world().level_coordinates(shot.at).x > 1200);
    CHECK(direction(shot.bearing).x > 0.8f);
    CHECK(shot.tick - game.all<event::WindUpStarted>().back().tick >= to_ticks(0.9f));
}

TEST_CASE("every planner attacks a player who hides in a nebula") {
    const std::string type = GENERATE("hunter", "sniper", "sapper");
    CAPTURE(type);
    TestMatch game(
        "player = { at = [600, 540] }\nnebula = [{ at = [600, 540], radius = 260 }]\nship = [{ "
        "type = '" +
        type + "', at = [1400, 540] }]");
    game.run(90);
    CHECK(std::ranges::any_of(game.all<event::ShipHit>(),
                              [](const event::ShipHit& hit) { return hit.ship.seat.has_value(); }));
}

TEST_CASE("a Hunter shoves a rock once the player looks away, and is credited with the damage") {
    TestMatch game(duel_level(
        "hunter", "rock = [{ at = [900, 550], size = 3 }]\nrules.senses.hunter.aim_error = 0"));
    const ShipId hunter = game.enemy().id;
    game.run(3);
    CHECK(uses_of(game, Gadget::Shove).empty());
    game.player().body.angle = ai::half_turn;
    run_to_step(game, "shove_rock");
    game.run(1);
    REQUIRE_FALSE(uses_of(game, Gadget::Shove).empty());
    CHECK(goap_def_of("hunter").domain.action(*goap_state_of(game).run.current()).name == "pounce");
    game.run(2);
    CHECK(std::ranges::any_of(game.all<event::ShipHit>(), [&](const event::ShipHit& hit) {
        return hit.ship.seat && hit.damage.cause == DamageCause::Rock && hit.damage.source &&
               hit.damage.source->ship == hunter;
    }));
}

TEST_CASE("a deflector blocks hits, but not while its ship rearms") {
    TestMatch game(duel_level("hunter", "", "{ type = 'depot', at = [1500, 900] }"));
    const auto hit_hunter = [&] {
        const Ship& hunter = game.enemy();
        game.world().shots.push_back({.mover = {hunter.body.at, {1, 0}, 1},
                                      .owner = game.player().identity(),
                                      .expires = game.world().now + Ticks{2}});
        game.tick();
    };
    hit_hunter();
    CHECK(game.enemy().health == 6);
    CHECK(game.enemy().deflector == 2);
    run_to_step(game, "rearm");
    while (!game.enemy().gadget_wind_up) game.tick();
    hit_hunter();
    CHECK(game.enemy().health == 5);
    game.run(1.3f);
    CHECK(game.enemy().gun.rounds_spent == 0);
    CHECK(game.enemy().health == 6);
}

TEST_CASE("a Sapper mines the way that the player is going") {
    TestMatch game(
        duel_level("sapper", "rules.ships.player.handling = { drag = 0, top_speed = 150 }"));
    game.player().body.velocity = {0, 150};
    while (game.world().mines.empty() && game.world().now < to_ticks(10)) game.tick();
    REQUIRE(game.world().mines.size() == 1);
    const Vec2 ahead =
        game.world().space.displacement(game.player().body.at, game.world().mines[0].at);
    CHECK(ahead.y > 150);
    CHECK(std::abs(ahead.x) < 70);
    game.run(3);
    CHECK(std::ranges::any_of(game.all<event::ShipHit>(), [](const event::ShipHit& hit) {
        return hit.ship.seat && hit.damage.cause == DamageCause::Mine;
    }));
}

TEST_CASE("a Sapper blasts the rock that the player hides behind") {
    TestMatch game(duel_level("sapper", "rock = [{ at = [760, 540], size = 4 }]"));
    const RockId cover = game.world().rocks[0].id;
    game.player().body.angle = ai::half_turn;
    game.tick({.fire = true});  // The shot lets the Sapper hear the player.
    game.run(5);
    CHECK_FALSE(uses_of(game, Gadget::Charge).empty());
    CHECK(find_by_id(game.world().rocks, cover) == nullptr);
}

TEST_CASE("a Hunter that is badly hurt calls for help, and help comes") {
    TestMatch game(
        duel_level("hunter", "rules.senses.raider = { sight = 0, all_round = 0, hearing = 0 }",
                   "{ type = 'depot', at = [1500, 900] }, { type = 'raider', at = [1500, 200] }"));
    game.run(1.5f);
    const ShipId raider = game.world().ships.back().id;
    CHECK_THAT(game.state_history_of(raider), !has_text("Chase"));
    game.enemy().health = 2;
    run_to_step(game, "call_for_help");
    game.run(1.5f);
    CHECK_THAT(game.state_history_of(raider), has_text("Chase"));
}

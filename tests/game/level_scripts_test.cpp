// Tests of level scripting: triggers, scripts, orders to squads, and the ambush level.
#include "match/event_log.hpp"
#include "support/catch.hpp"
#include "support/test_match.hpp"

using namespace toroids;
using test::TestMatch;

namespace {

std::vector<Ticks> trigger_firing_ticks(const TestMatch& game, const std::string& name) {
    std::vector<Ticks> ticks;
    for (const auto& fired : game.all<event::TriggerFired>()) {
        if (game.match.content->level.scripting.triggers.name(fired.trigger) == name)
            ticks.push_back(fired.tick);
    }
    return ticks;
}

const std::string survive_level =
    "objective = 'survive'\nplayer = { at = [960, 540], lives = 99 }\n";

}  // namespace

TEST_CASE("a tripwire across the seam fires exactly once, at any speed") {
    // This holds even for a tripwire that may repeat with no cooldown.
    const bool repeats = GENERATE(false, true);
    GameContent content = *test::shipped_level("trials/triggers");
    if (repeats) content.level.scripting.triggers[TriggerId{}].trigger.every = Ticks{};
    content.assets.ships[content.assets.player_ship].handling = {{.top_speed = 4000}};
    content.level.scripting.scripts[content.level.scripting.triggers[TriggerId{}].script]
        .steps.resize(1);
    const auto level = std::make_shared<const GameContent>(content);
    Random random{5};
    for (const std::uint64_t seed : test::seeds(200)) {
        TestMatch game(level,
                       {.seed = seed, .shift = {random.between(0, 2000), random.between(0, 2000)}});
        const World& world = game.world();
        const float speed = 2 * std::pow(1800.0f, random.between(0, 1));
        const Vec2 course =
            direction(degrees(random.between(-80, 20) + (random.chance(0.5f) ? 180.0f : 0.0f)));
        const Point on_wire = world.level_point(
            lerp(Vec2{1800, 880}, Vec2{2040, 1280}, random.between(0.01f, 0.99f)));
        // In every other run, a tick ends exactly on the wire.
        const float ticks_before = seed % 2 == 0 ? 4 : random.between(3, 5);
        game.player().body = {
            world.space.moved(on_wire, course * (-speed * tick_seconds * ticks_before)),
            course * speed};
        game.run(8 * tick_seconds);
        CAPTURE(repeats, seed, speed);
        CHECK(trigger_firing_ticks(game, "wire").size() == 1);
    }
}

TEST_CASE("a tripwire that does not repeat ignores a second crossing, and a jump cannot skip one") {
    const std::string wires = R"(
        trigger = [
          { name = "west", line = [[950, 0], [950, 1080]], do = [{ wait = 0 }] },
          { name = "east", line = [[970, 0], [970, 1080]], do = [{ wait = 0 }] }])";
    TestMatch lapping(survive_level + wires);
    lapping.run(12, {.controls = {.thrust = 1}});
    CHECK(trigger_firing_ticks(lapping, "west").size() == 1);
    CHECK(trigger_firing_ticks(lapping, "east").size() == 1);
    TestMatch jumping(survive_level + wires);
    jumping.tick({.ability = ShipAbility::Hyperspace});
    CHECK(jumping.all<event::TriggerFired>().size() == 1);
}

TEST_CASE("the trial's timer, script, wire, zone and count each set off the next") {
    TestMatch game(test::shipped_level("trials/triggers"));
    game.run(4);
    CHECK(trigger_firing_ticks(game, "timer") == std::vector{to_ticks(3)});
    game.player().body.at = game.world().level_point({700, 400});
    game.run(1);
    CHECK(trigger_firing_ticks(game, "zone").empty());  // The zone is not armed yet.

    game.player().body = {game.world().level_point({1780, 1000}), {400, 0}};
    game.run(1);
    REQUIRE(trigger_firing_ticks(game, "wire").size() == 1);
    game.player().body = {game.world().level_point({700, 400})};
    game.run(2.6f, {.ability = ShipAbility::Shield});
    CHECK(game.world().ships.size() == 4);
    CHECK(trigger_firing_ticks(game, "count").empty());
    while (game.world().ships.size() > 1) game.destroy(game.enemy().id);
    game.run(4);
    CHECK(trigger_firing_ticks(game, "count").size() == 1);
    const auto zone = trigger_firing_ticks(game, "zone");
    REQUIRE(zone.size() == 2);
    CHECK(zone[1] - zone[0] == to_ticks(6));
}

TEST_CASE("the ambush plays out in three stages") {
    for (const std::uint64_t seed : test::seeds(20)) {
        CAPTURE(seed);
        TestMatch game(test::shipped_level("campaign/05"), {.seed = seed});
        World& world = game.world();
        const auto fly_east_from = [&](Vec2 place) {
            game.player().body = {world.level_point(place), {200, 0}};
            game.run(0.25f);
            game.player().body.velocity = {};
        };
        game.player().boosted_until.at(index_of(PickupKind::Shield)) = to_ticks(300);
        game.run(2);
        REQUIRE(world.ships.size() == 1);

        // Crossing the first line brings a squad in through the gate.
        fly_east_from({310, 300});
        game.run(12);
        REQUIRE(game.squad("pickets"));
        CHECK_THAT(game.state_of(*game.squad("pickets")), has_text("Engage"));
        CHECK(std::ranges::any_of(world.ships, [&](const Ship& ship) {
            return ship.squad && world.level_coordinates(ship.body.at).x < 760;
        }));

        // With four of its seven ships the squad fights on. With three it retreats.
        while (world.ships.size() > 5) game.destroy(world.ships.back().id);
        game.run(1);
        CHECK(trigger_firing_ticks(game, "fall back").empty());
        game.destroy(world.ships.back().id);
        game.run(1);
        CHECK(game.state_of(*game.squad("pickets")) == "Retreat");
        game.run(16);
        CHECK(game.state_of(*game.squad("pickets")) == "Stand");
        CHECK(*world.level_map->sector_at(game.squad("pickets")->formation->anchor.at) ==
              "The Murk");

        // The second line puts one squad ahead of the player and one behind.
        fly_east_from({1300, 600});
        game.run(1.1f);
        for (const auto& [name, side] : {std::pair("anvil", 1.0f), std::pair("hammer", -1.0f)}) {
            REQUIRE(game.squad(name));
            for (const Ship& ship : world.ships) {
                if (ship.squad == game.squad(name)->id)
                    CHECK(side * world.space.displacement(game.player().body.at, ship.body.at).x >
                          100);
            }
        }
        game.run(4);
        for (const char* name : {"anvil", "hammer", "pickets"})
            CHECK_THAT(game.state_of(*game.squad(name)), !has_text("Stand") && !has_text("Watch"));

        // The goal opens only when the last of the guards are beaten.
        game.player().body = {world.level_map->goal->centre};
        game.tick();
        CHECK_FALSE(world.progress.outcome);
        for (int second = 0; second < 20 && !world.progress.outcome; ++second) {
            for (Ship& ship : world.ships) {
                if (ship.seat) continue;
                ship.deflector = 0;
                world.shots.push_back({.mover = {ship.body.at, ship.body.velocity + Vec2{1, 0}, 1},
                                       .owner = game.player().identity(),
                                       .expires = world.now + Ticks{2},
                                       .damage = ship.health});
            }
            game.player().body = {world.level_map->goal->centre};
            game.run(1);
        }
        CHECK(world.progress.outcome == MatchOutcome::Cleared);
    }
}

TEST_CASE("a flank sends squads that are already there round the player, and brings in no more") {
    TestMatch game(R"(
        player = { at = [1800, 540], heading = 0, lives = 99 }
        rules.senses.raider = { sight = 0, hearing = 0 }
        squad = [
          { name = "a", ships = { raider = 3 }, doctrine = "guard", at = [800, 200] },
          { name = "b", ships = { raider = 3 }, doctrine = "guard", at = [800, 900] }]
        trigger = [{ name = "go", do = [{ flank = ["a", "b"], distance = 400 }] }])");
    game.run(8);
    const World& world = game.world();
    CHECK(world.ships.size() == 7);
    CHECK(world.space.distance(game.squad("a")->formation->anchor.at,
                               world.level_point({280, 540})) < 80);
    CHECK(world.space.distance(game.squad("b")->formation->anchor.at,
                               world.level_point({1400, 540})) < 80);
}

TEST_CASE("an order arrives after its delay, and one for a squad that has died is dropped") {
    const std::string level = R"(
        squad = [{ name = "a", ships = { raider = 1 }, at = [800, 200] }]
        trigger = [
          { name = "go", do = [{ order = "move", squad = "a", to = [100, 900], delay = 3 }] },
          { name = "again", squad = "a", when = "strength == 0", do = [{ spawn = "a" }] }])";
    TestMatch living(level);
    living.run(3.1f);
    CHECK(living.state_of(living.squad()) == "Travel");
    living.run(0.3f);
    CHECK(living.state_of(living.squad()) == "Move");

    TestMatch dead(level);
    dead.run(1);
    dead.destroy(dead.enemy().id);
    dead.run(3);
    CHECK(dead.state_of(dead.squad()) == "Travel");
    CHECK(dead.match.dispatcher.in_flight.empty());
}

TEST_CASE("a new order takes a squad to the new destination, whatever it interrupts") {
    const std::string first = GENERATE("move", "retreat");
    const std::string second = GENERATE("move", "retreat");
    const std::string gap = GENERATE("0", "1.5");
    const std::string doctrine = GENERATE("guard", "patrol");
    CAPTURE(first, second, gap, doctrine);
    TestMatch game(
        "squad = [{ name = 'a', ships = { raider = 3 }, at = [900, 500], fallback = [100, 100], "
        "doctrine = '" +
        doctrine + "' }]\ntrigger = [{ name = 'go', do = [{ order = '" + first +
        "', squad = 'a', to = [1500, 500], wait = " + gap + " }, { order = '" + second +
        "', squad = 'a', to = [800, 850] }] }]");
    float nearest = INFINITY;
    for (int i = 0; i < to_ticks(9).count; ++i) {
        game.tick();
        nearest =
            std::min(nearest, game.world().space.distance(game.squad().formation->anchor.at,
                                                          game.world().level_point({800, 850})));
    }
    CHECK(nearest < 70);
}

TEST_CASE("a level is not cleared while a timer or a script has more to bring in") {
    const std::string delay = GENERATE("after = 2, do = [", "do = [{ wait = 2 }, ");
    TestMatch game("player = { at = [960, 540] }\ntrigger = [{ name = 'late', " + delay +
                   "{ rock = 1 }, { wait = 60 }, { bark = 'Too late.' }] }]");
    game.run(4);
    CHECK_FALSE(game.world().progress.outcome);
    game.world().rocks.clear();
    game.tick();
    CHECK(game.world().progress.outcome == MatchOutcome::Cleared);
}

TEST_CASE("a trigger on a squad's strength waits for the squad") {
    TestMatch game(survive_level + R"(
        squad = [{ name = "a", ships = { raider = 1 } }]
        trigger = [
          { name = "strong", squad = "a", when = "strength > 0.5", do = [{ wait = 0 }] },
          { name = "raise", after = 1, do = [{ spawn = "a" }] }])");
    game.run(2);
    CHECK(trigger_firing_ticks(game, "strong") == std::vector{to_ticks(1) + Ticks{1}});
}

TEST_CASE("triggers and scripts that run themselves recursively stay within bounds") {
    const std::string flood = GENERATE("pickup = 'rapid'", "ship = 'drone'", "spawn = 'a'");
    TestMatch game(
        survive_level +
        "size = [20000, 20000]\nrules.pacing.mark = 30\n"
        "squad = [{ name = 'a', ships = { raider = 60 }, at = [9000, 9000] }]\n"
        "script = [{ name = 'echo', loop = true, steps = [{ run = 'echo' }, { run = 'flood' }] }]\n"
        "trigger = [{ name = 'flood', every = 0, do = [{ count = 200, " +
        flood + " }, { run = 'echo' }] }]");
    for (int i = 0; i < 20; ++i) game.tick();
    CHECK(game.world().pending_spawns.size() >= 3000);
    CHECK(game.world().pending_spawns.size() < 3000 + max_squad_size);
    CHECK(game.match.squads.size() <= 51);
}

TEST_CASE("with either pilot, the ambush's triggers fire in order") {
    const std::string pilot = GENERATE("fsm", "novice");
    for (const std::uint64_t seed : test::seeds(10)) {
        CAPTURE(pilot, seed);
        TestMatch game(test::shipped_level("campaign/05"), {.seed = seed}, pilot);
        game.finish();
        const auto fired = game.all<event::TriggerFired>();
        REQUIRE(fired.size() == 3 + trigger_firing_ticks(game, "pursuit").size());
        CHECK(trigger_firing_ticks(game, "first line") == std::vector{fired[0].tick});
        CHECK(trigger_firing_ticks(game, "fall back") == std::vector{fired[1].tick});
    }
}

TEST_CASE("the log names triggers, orders, formations, leaders and barks") {
    TestMatch game(test::shipped_level("campaign/05"), {}, "fsm");
    std::string log;
    while (!game.world().progress.outcome) {
        game.tick();
        log += event_lines(game.match, game.report);
    }
    for (const char* part :
         {R"("type":"trigger","name":"first line")", R"("name":"retreat")", R"("type":"order")",
          R"("type":"formation")", R"("name":"column")", R"("type":"leader")",
          R"("type":"squad_state")", R"("type":"bark","concept":"script")"})
        CHECK_THAT(log, has_text(part));
}

// Triggers, scripts, orders and the ambush; and what `check` says when they are wrong.
#include <fmt/core.h>

#include "match/log.hpp"
#include "sim/musters.hpp"
#include "support/catch.hpp"
#include "support/game.hpp"

using namespace toroids;
using test::Game;

namespace {

std::vector<Ticks> firings(const Game& game, const std::string& name) {
    std::vector<Ticks> ticks;
    for (const auto& fired : game.all<event::Triggered>()) {
        if (game.match.content->level.encounters.triggers.name(fired.trigger) == name)
            ticks.push_back(fired.tick);
    }
    return ticks;
}

std::string fault_in(const std::string& level) {
    try {
        test::level_from(level);
    } catch (const ContentError& error) {
        return error.what();
    }
    return "no fault";
}

const std::string bystander = "objective = 'survive'\nplayer = { at = [960, 540], lives = 99 }\n";

}  // namespace

TEST_CASE("a tripwire across the seam fires exactly once, at any speed") {
    // Even one that may repeat at once.
    const bool repeats = GENERATE(false, true);
    Content content = *test::shipped_level("trials/triggers");
    if (repeats) content.level.encounters.triggers[TriggerId{}].trigger.every = Ticks{};
    content.assets.ships[content.assets.player_ship].handling = {.top_speed = 4000};
    content.level.encounters.scripts[content.level.encounters.triggers[TriggerId{}].script]
        .steps.resize(1);
    const auto level = std::make_shared<const Content>(content);
    Random random{5};
    for (const std::uint64_t seed : test::seeds(200)) {
        Game game(level,
                  {.seed = seed, .shift = {random.between(0, 2000), random.between(0, 2000)}});
        const World& world = game.world();
        const float speed = 2 * std::pow(1800.0f, random.between(0, 1));
        const Vec2 course =
            direction(degrees(random.between(-80, 20) + (random.chance(0.5f) ? 180.0f : 0.0f)));
        const Point on_wire =
            world.place(lerp(Vec2{1800, 880}, Vec2{2040, 1280}, random.between(0.01f, 0.99f)));
        // Every other run has a tick that ends on the wire itself.
        const float ticks_before = seed % 2 == 0 ? 4 : random.between(3, 5);
        game.player().body = {
            world.torus.moved(on_wire, course * (-speed * tick_seconds * ticks_before)),
            course * speed};
        game.run(8 * tick_seconds);
        CAPTURE(repeats, seed, speed);
        CHECK(firings(game, "wire").size() == 1);
    }
}

TEST_CASE("a tripwire that does not repeat ignores a second crossing, and a jump cannot skip one") {
    const std::string wires = R"(
        trigger = [
          { name = "west", line = [[950, 0], [950, 1080]], do = [{ wait = 0 }] },
          { name = "east", line = [[970, 0], [970, 1080]], do = [{ wait = 0 }] }])";
    Game lapping(bystander + wires);
    lapping.run(12, {.controls = {.thrust = 1}});
    CHECK(firings(lapping, "west").size() == 1);
    CHECK(firings(lapping, "east").size() == 1);
    Game jumping(bystander + wires);
    jumping.tick({.ability = Ability::Hyperspace});
    CHECK(jumping.all<event::Triggered>().size() == 1);
}

TEST_CASE("the trial's timer, script, wire, zone and count each set off the next") {
    Game game(test::shipped_level("trials/triggers"));
    game.run(4);
    CHECK(firings(game, "timer") == std::vector{to_ticks(3)});
    game.player().body.at = game.world().place({700, 400});
    game.run(1);
    CHECK(firings(game, "zone").empty());  // it is not armed yet

    game.player().body = {game.world().place({1780, 1000}), {400, 0}};
    game.run(1);
    REQUIRE(firings(game, "wire").size() == 1);
    game.player().body = {game.world().place({700, 400})};
    game.run(2.6f, {.ability = Ability::Shield});
    CHECK(game.world().ships.size() == 4);
    CHECK(firings(game, "count").empty());
    while (game.world().ships.size() > 1) game.destroy(game.enemy().id);
    game.run(4);
    CHECK(firings(game, "count").size() == 1);
    const auto zone = firings(game, "zone");
    REQUIRE(zone.size() == 2);
    CHECK(zone[1] - zone[0] == to_ticks(6));
}

TEST_CASE("the ambush has three beats") {
    for (const std::uint64_t seed : test::seeds(20)) {
        CAPTURE(seed);
        Game game(test::shipped_level("campaign/05"), {.seed = seed});
        World& world = game.world();
        const auto fly_east_from = [&](Vec2 place) {
            game.player().body = {world.place(place), {200, 0}};
            game.run(0.25f);
            game.player().body.velocity = {};
        };
        game.player().boosted_until.at(index_of(Item::Shield)) = to_ticks(300);
        game.run(2);
        REQUIRE(world.ships.size() == 1);

        // Crossing a line brings a squad in, through the gate.
        fly_east_from({420, 300});
        game.run(12);
        REQUIRE(game.squad("pickets"));
        CHECK_THAT(game.state_of(*game.squad("pickets")), has_text("Engage"));
        CHECK(std::ranges::any_of(world.ships, [&](const Ship& ship) {
            return ship.squad && world.level_coordinates(ship.body.at).x < 760;
        }));

        // At four of seven it fights on. At three it falls back.
        while (world.ships.size() > 5) game.destroy(world.ships.back().id);
        game.run(1);
        CHECK(firings(game, "fall back").empty());
        game.destroy(world.ships.back().id);
        game.run(1);
        CHECK(game.state_of(*game.squad("pickets")) == "Retreat");
        game.run(16);
        CHECK(game.state_of(*game.squad("pickets")) == "Stand");
        CHECK(*world.chart->sector_at(game.squad("pickets")->formation->anchor.at) == "The Murk");

        // The second line puts one squad ahead of the player and one behind.
        fly_east_from({1240, 600});
        game.run(1.1f);
        for (const auto& [name, side] : {std::pair("anvil", 1.0f), std::pair("hammer", -1.0f)}) {
            REQUIRE(game.squad(name));
            for (const Ship& ship : world.ships) {
                if (ship.squad == game.squad(name)->id)
                    CHECK(side * world.torus.displacement(game.player().body.at, ship.body.at).x >
                          100);
            }
        }
        game.run(4);
        for (const char* name : {"anvil", "hammer", "pickets"})
            CHECK_THAT(game.state_of(*game.squad(name)), !has_text("Stand") && !has_text("Watch"));

        // The way out opens only when they are all gone.
        game.player().body = {world.chart->goal->centre};
        game.tick();
        CHECK_FALSE(world.progress.outcome);
        while (world.ships.size() > 1) game.destroy(game.enemy().id);
        game.player().body = {world.chart->goal->centre};
        game.tick();
        CHECK(world.progress.outcome == Outcome::Cleared);
    }
}

TEST_CASE("a flank sends squads that are already there round the player, and brings in no more") {
    Game game(R"(
        player = { at = [1800, 540], heading = 0, lives = 99 }
        rules.senses.raider = { sight = 0, hearing = 0 }
        squad = [
          { name = "a", ships = { raider = 3 }, doctrine = "guard", at = [800, 200] },
          { name = "b", ships = { raider = 3 }, doctrine = "guard", at = [800, 900] }]
        trigger = [{ name = "go", do = [{ flank = ["a", "b"], distance = 400 }] }])");
    game.run(8);
    const World& world = game.world();
    CHECK(world.ships.size() == 7);
    CHECK(world.torus.distance(game.squad("a")->formation->anchor.at, world.place({280, 540})) <
          80);
    CHECK(world.torus.distance(game.squad("b")->formation->anchor.at, world.place({1400, 540})) <
          80);
}

TEST_CASE("an order arrives after its delay, and one for a squad that has died is dropped") {
    const std::string level = R"(
        squad = [{ name = "a", ships = { raider = 1 }, at = [800, 200] }]
        trigger = [
          { name = "go", do = [{ order = "move", squad = "a", to = [100, 900], delay = 3 }] },
          { name = "again", squad = "a", when = "strength == 0", do = [{ spawn = "a" }] }])";
    Game living(level);
    living.run(3.1f);
    CHECK(living.state_of(living.squad()) == "Travel");
    living.run(0.3f);
    CHECK(living.state_of(living.squad()) == "Move");

    Game dead(level);
    dead.run(1);
    dead.destroy(dead.enemy().id);
    dead.run(3);
    CHECK(dead.state_of(dead.squad()) == "Travel");
    CHECK(dead.match.mail.in_flight.empty());
}

TEST_CASE("a level is not cleared while a script has more to bring in") {
    Game game(R"(
        player = { at = [960, 540] }
        trigger = [{ name = "late", do = [{ wait = 2 }, { rock = 1 }, { wait = 60 }, { bark = "Too late." }] }])");
    game.run(4);
    CHECK_FALSE(game.world().progress.outcome);
    game.world().rocks.clear();
    game.tick();
    CHECK(game.world().progress.outcome == Outcome::Cleared);
}

TEST_CASE("triggers and scripts that feed themselves stay within bounds") {
    Game game(bystander + R"(
        size = [20000, 20000]
        trigger = [{ name = "flood", every = 0, do = [{ pickup = "rapid", count = 200, at = [9000, 9000] }, { run = "echo" }] }]
        script = [{ name = "echo", loop = true, steps = [{ run = "echo" }, { run = "flood" }] }]
        rules.pacing.mark = 30)");
    for (int i = 0; i < 3; ++i) game.tick();
    game.world().arrivals.resize(2950, game.world().arrivals.back());
    for (int i = 0; i < 10; ++i) game.tick();
    CHECK(game.world().arrivals.size() == 3000);
}

TEST_CASE("the log names triggers, orders, formations, leaders and barks") {
    Game game(test::shipped_level("campaign/05"), {}, "fsm");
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

TEST_CASE("an objective that cannot be reached is refused") {
    const std::string rooms =
        "player = { at = [400, 540] }\nwall = [{ points = [[0, 0], [0, 1080]] }, { points = [[960, "
        "0], [960, 1080]] }]\n";
    const std::string aim = GENERATE(
        "objective = 'reach'\ngoal = { at = [1400, 540] }\n", "rock = [{ at = [1400, 540] }]\n",
        "ship = [{ type = 'drone', at = [1400, 540] }]\n",
        "squad = [{ name = 'a', ships = { raider = 1 }, at = [1400, 540] }]\n");
    CAPTURE(aim);
    const auto with = [&](const std::string& terrain) { return fault_in(rooms + aim + terrain); };
    const auto refused = has_text("the player cannot get here");
    CHECK_THAT(with(""), refused);
    CHECK_THAT(with("gate = [{ at = [0, 0], width = 50 }]"), refused);
    CHECK_THAT(
        with("gate = [{ at = [960, 540] }]\ncurrent = [{ from = [1060, 540], to = [860, 540] }]"),
        refused);
    CHECK(
        with("gate = [{ at = [960, 540] }]\ncurrent = [{ from = [860, 540], to = [1060, 540] }]") ==
        "no fault");
    CHECK(with("gate = [{ at = [0, 0], width = 90 }]") == "no fault");
}

TEST_CASE("a fault in terrain, squads or triggers is reported with its place and its fix") {
    const std::string squad = "squad = [{ name = 'alpha', ships = { raider = 3 } }]\n";
    const auto deed = [&](const std::string& text) {
        return squad + "trigger = [{ name = 't', do = [" + text + "] }]";
    };
    const auto [level, expected] = GENERATE_COPY(table<std::string, std::string>({
        {deed("{ spawn = 'alpah' }"),
         "test.toml:2:42: unknown squad 'alpah'; did you mean 'alpha'?"},
        {deed("{ retreat = 'beta' }"), "unknown squad 'beta'"},
        {deed("{ order = 'attack', squad = 'beta' }"), "unknown squad 'beta'"},
        {deed("{ flank = ['alpha', 'beta'] }"), "unknown squad 'beta'"},
        {deed("{ ship = 'raider', join = 'beta' }"), "unknown squad 'beta'"},
        {squad + "trigger = [{ name = 't', squad = 'beta', do = [{ wait = 1 }] }]",
         "unknown squad 'beta'"},
        {squad + "wave = [{ squad = [{ name = 'beta' }] }]", "unknown squad 'beta'"},
        {deed("{ flank = ['alpha'] }"), "takes two squads"},
        {deed("{ order = 'atack', squad = 'alpha' }"), "did you mean 'attack'?"},
        {deed("{ order = 'move', squad = 'alpha' }"), "has no 'to'"},
        {deed("{ spwan = 'alpha' }"), "did you mean 'spawn'?"},
        {deed("{ spawn = 'alpha', bark = 'Go' }"), "a step does one thing"},
        {deed("{ run = 'nothing' }"), "unknown script 'nothing'"},
        {deed("{ arm = 'nothing' }"), "unknown trigger 'nothing'"},
        {deed("{ until = 'never_set' }"), "unknown fact 'never_set'"},
        {deed("{ until = 'strength < 1' }"), "'strength' needs a squad"},
        {deed("{ set = 'two words' }"), "letters, digits"},
        {deed("{ set = 'time' }"), "the game keeps 'time' itself"},
        {deed("{ ship = 'bomber', join = 'alpha' }"), "no side thrusters"},
        {deed(""), "has no steps"},
        {"trigger = [{ name = 't', do = [{}] }, { name = 'T', do = [{}] }]",
         "another trigger or script has this name"},
        {"trigger = [{ name = 't', line = [[5, 5], [5, 5]], do = [{}] }]", "has no length"},
        {"squad = [{ name = 'a', ships = { radier = 3 } }]", "did you mean 'raider'?"},
        {"squad = [{ name = 'a', ships = { bomber = 3 } }]", "no side thrusters"},
        {"squad = [{ name = 'a', ships = { drone = 3 } }]", "never keeps station"},
        {"squad = [{ name = 'a', ships = { raider = 40, stalker = 40 } }]", "1 to 60 ships"},
        {"squad = [{ name = 'a', ships = { raider = 1 }, shape = 'wegde' }]",
         "did you mean 'wedge'?"},
        {"beacon = [{ name = 'Dock', at = [1, 1] }]\nplayer = { at = 'Duck' }",
         "did you mean 'Dock'?"},
        {"gate = [{ at = [500, 500] }]", "no wall passes through this gate"},
        {"wall = [{ points = [[5, 5]] }]", "at least two points"},
        {"hulk = [{ at = [0, 0] }]\nplayer = { at = [1900, 20] }",
         "inside a wall, or a hulk with no gate"},
        {"size = [9000, 900]\nhulk = [{ at = [0, 0] }]", "at most 8000 a side"},
        {"objective = 'reach'\nplayer = { at = [1, 1] }", "needs a [player] and a [goal]"},
        {"goal = { at = [1, 1] }", "set objective = \"reach\""},
    }));
    CAPTURE(level);
    CHECK_THAT(fault_in(level), has_text(expected) && has_text("test.toml:"));
}

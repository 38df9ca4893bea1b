// Tests of the errors that `check` reports for invalid terrain, squads and triggers.
#include "support/catch.hpp"
#include "support/test_match.hpp"

using namespace toroids;

TEST_CASE("an objective that cannot be reached is refused") {
    const std::string rooms =
        "player = { at = [400, 540] }\nwall = [{ points = [[0, 0], [0, 1080]] }, { points = [[960, "
        "0], [960, 1080]] }]\n";
    const std::string objective = GENERATE(
        "objective = 'reach'\ngoal = { at = [1400, 540] }\n", "rock = [{ at = [1400, 540] }]\n",
        "ship = [{ type = 'drone', at = [1400, 540] }]\n",
        "squad = [{ name = 'a', ships = { raider = 1 }, at = [1400, 540] }]\n",
        "trigger = [{ name = 't', do = [{ ship = 'raider', at = [1400, 540] }] }]\n");
    CAPTURE(objective);
    const auto with = [&](const std::string& terrain) {
        return test::level_error(rooms + objective + terrain);
    };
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

TEST_CASE("an error in terrain, squads or triggers is reported with its location and its fix") {
    const std::string squad = "squad = [{ name = 'alpha', ships = { raider = 3 } }]\n";
    const auto with_step = [&](const std::string& text) {
        return squad + "trigger = [{ name = 't', do = [" + text + "] }]";
    };
    const auto [level, expected] = GENERATE_COPY(table<std::string, std::string>({
        {with_step("{ spawn = 'alpah' }"),
         "test.toml:2:42: unknown squad 'alpah'; did you mean 'alpha'?"},
        {with_step("{ retreat = 'beta' }"), "unknown squad 'beta'"},
        {with_step("{ order = 'attack', squad = 'beta' }"), "unknown squad 'beta'"},
        {with_step("{ flank = ['alpha', 'beta'] }"), "unknown squad 'beta'"},
        {with_step("{ ship = 'raider', join = 'beta' }"), "unknown squad 'beta'"},
        {squad + "trigger = [{ name = 't', squad = 'beta', do = [{ wait = 1 }] }]",
         "unknown squad 'beta'"},
        {squad + "wave = [{ squad = [{ name = 'beta' }] }]", "unknown squad 'beta'"},
        {with_step("{ flank = ['alpha'] }"), "takes two squads"},
        {with_step("{ order = 'atack', squad = 'alpha' }"), "did you mean 'attack'?"},
        {with_step("{ order = 'move', squad = 'alpha' }"), "has no 'to'"},
        {with_step("{ spwan = 'alpha' }"), "did you mean 'spawn'?"},
        {with_step("{ spawn = 'alpha', bark = 'Go' }"), "a step does one thing"},
        {with_step("{ run = 'nothing' }"), "unknown script 'nothing'"},
        {with_step("{ arm = 'nothing' }"), "unknown trigger 'nothing'"},
        {with_step("{ until = 'never_set' }"), "unknown fact 'never_set'"},
        {with_step("{ until = 'strength < 1' }"), "'strength' needs a squad"},
        {with_step("{ set = 'two words' }"), "letters, digits"},
        {with_step("{ set = 'time' }"), "the game keeps 'time' itself"},
        {with_step("{ ship = 'bomber', join = 'alpha' }"), "no side thrusters"},
        {with_step("{}"), "this step does nothing"},
        {with_step("{ spawn = 'alpha' }, { order = 'regroup', squad = 'alpha', to = [1, 1] }"),
         "unknown key 'to'"},
        {with_step("{ retreat = 'alpha' }"), "test.toml:1:19: nothing brings this squad in"},
        {"squad = [{ name = 'a', ships = { raider = 1 }, doctrine = 'parade', at = [1, 1] "
         "}]\ntrigger = [{ name = 't', do = [{ retreat = 'a' }] }]",
         "ignores the order 'retreat'"},
        {"trigger = [{ name = 't', armed = false, do = [{ arm = 't' }] }]",
         "nothing arms this trigger"},
        {"script = [{ name = 's', steps = [{ run = 's' }] }]", "nothing runs this script"},
        {"player = { at = [1, 1] }\ntrigger = [{ name = 't', zone = [9, 9], do = [{ rock = 1 }] }]",
         "would be clear before"},
        {"player = { at = [900, 500] }\nhulk = [{ at = [0, 0] }]\ntrigger = [{ name = 't', zone = "
         "[0, 0], radius = 50, do = [{ wait = 1 }] }]",
         "cannot get to this trigger"},
        {"hulk = [{ at = [0, 0] }]\nship = [{ type = 'stalker', at = [900, 500], route = [[10, "
         "10]] }]",
         "inside a wall"},
        {"hulk = [{ at = [0, 0] }]\nbeacon = [{ name = 'Lost', at = [10, 10] }]", "inside a wall"},
        {with_step(""), "has no steps"},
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
    CHECK_THAT(test::level_error(level), has_text(expected) && has_text("test.toml:"));
}

TEST_CASE("tactics that would never be sent are refused") {
    const std::string tactic = "tactic = [{ name = 'raid', ship = [{ type = 'raider' }] }]\n";
    CHECK_THAT(test::level_error(tactic), has_text("add a [player]"));
    CHECK_THAT(test::level_error(tactic + "player = { at = [9, 9] }"), has_text("add a [[wave]]"));
    CHECK(test::level_error(tactic + "player = { at = [9, 9] }\nobjective = 'survive'") ==
          "no fault");
}

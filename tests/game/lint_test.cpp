// Tests of the warnings that `check` gives for likely mistakes in files that still load and play.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include "brains/think.hpp"
#include "support/catch.hpp"
#include "support/test_match.hpp"

using namespace toroids;
using test::TestMatch;

namespace {

const std::string one_drone =
    "player.at = [960, 540]\nship = [{ type = 'drone', at = [200, 200] }]\n";
const std::string guards = "squad = [{ name = 'a', ships = { raider = 3 }, doctrine = 'guard' }]\n";

std::string warnings_of(const std::string& file) {
    return fmt::format("{}", fmt::join(check_file(parse_toml(file, "test.toml"),
                                                  test::shipped_assets(), vocabulary()),
                                       "\n"));
}

std::string with_steps(const std::string& steps, const std::string& other_trigger = "") {
    return "trigger = [{ name = 't', after = 1, do = [" + steps + "] }, " + other_trigger + "]\n";
}

}  // namespace

TEST_CASE("a misspelt team gets a warning, and teams that are meant to differ do not") {
    const auto with = [](const std::string& first, const std::string& second) {
        return warnings_of(fmt::format(
            "ship = [{{ type = 'drone', at = [0, 0], team = '{0}' }}, {{ type = 'drone', at = [99, "
            "0], team = '{0}' }}, {{ type = 'drone', at = [0, 99], team = '{1}' }}]",
            first, second));
    };
    CHECK_THAT(with("red", "bleu"),
               has_text("'bleu' makes a team of its own; did you mean 'blue'?"));
    CHECK_THAT(with("rde", "blue"), has_text("did you mean 'red'?"));
    CHECK_THAT(with("red", "blur"), has_text("did you mean 'blue'?"));
    CHECK_THAT(with("Pirates", "pirate"),
               has_text("'pirate' makes a team") && has_text("'Pirates'?"));
    for (const auto& [first, second] : {std::pair("red", "RED"),
                                        {"red", "red2"},
                                        {"team_a", "team_b"},
                                        {"teamA", "teamB"},
                                        {"cats", "rats"},
                                        {"north", "south"},
                                        {"green", "grey"},
                                        {"a", "b"}})
        CHECK(with(first, second).empty());
}

TEST_CASE("an unreachable state gets a warning, in a brain and in a doctrine") {
    const std::string states = "[[state]]\nname = 'A'\n[[state]]\nname = 'B'\n";
    const std::string drill = "drill = { shape = 'wedge', file = 'column', waiting = 'box' }\n";
    CHECK_THAT(warnings_of(states),
               has_text("test.toml:4:8: warning: nothing leads to the state 'B'"));
    CHECK_THAT(warnings_of(drill + states), has_text("nothing leads to the state 'B'"));
    CHECK(warnings_of("global.transitions = [{ to = 'B', on = 'hit' }]\n" + states).empty());
}

TEST_CASE("a script that waits on its own later step gets a warning") {
    const auto waits_on_itself = has_text("waits on 'go', which only a later step");
    const std::string waiter = "{ until = 'go' }, { set = 'go' }";
    CHECK_THAT(warnings_of(one_drone + with_steps(waiter)), waits_on_itself);
    CHECK_THAT(warnings_of(one_drone +
                           with_steps("{ set = 'go' }, { until = 'not go' }, { unset = 'go' }")),
               waits_on_itself);
    CHECK_THAT(
        warnings_of(one_drone + with_steps("{ until = 'b' }, { set = 'a' }",
                                           "{ name = 'u', when = 'a', do = [{ set = 'b' }] }")),
        has_text("would wait for ever") && has_text("the trigger never fires"));
    CHECK(warnings_of(one_drone + with_steps(waiter, "{ name = 'u', do = [{ set = 'go' }] }"))
              .empty());
    CHECK(warnings_of(one_drone + with_steps("{ until = 'go or time > 5' }, { set = 'go' }"))
              .empty());
    CHECK(
        warnings_of(one_drone + with_steps("{ set = 'go', until = 'go' }, { wait = 1 }")).empty());
}

TEST_CASE("an order to a squad that has not spawned yet gets a warning") {
    const std::string level = one_drone + guards;
    const std::string order = "{ order = 'move', squad = 'a', to = [100, 100] }";
    const auto spawn_after = [](int seconds) {
        return fmt::format("{{ name = 'u', after = {}, do = [{{ spawn = 'a' }}] }}", seconds);
    };
    const auto too_early = has_text("the squad 'a' has not been brought in yet");
    CHECK_THAT(warnings_of(level + with_steps(order + ", { spawn = 'a' }")), too_early);
    CHECK_THAT(warnings_of(level + with_steps("{ ship = 'raider', join = 'a' }, { spawn = 'a' }")),
               too_early);
    CHECK_THAT(warnings_of(level + with_steps(order, spawn_after(5))), too_early);
    CHECK(warnings_of(level + with_steps("{ spawn = 'a' }, " + order)).empty());
    CHECK(warnings_of(level + with_steps("{ wait = 9 }, " + order, spawn_after(5))).empty());
    CHECK(warnings_of(level + with_steps("{ until = 'enemies > 1' }, " + order, spawn_after(5)))
              .empty());
}

TEST_CASE("a goal that can never open gets a warning, and its level still plays") {
    const auto with = [](const std::string& when, const std::string& more = "") {
        return "objective = 'reach'\ngoal = { at = [1200, 540], when = '" + when + "' }\n" +
               one_drone + more;
    };
    CHECK_THAT(warnings_of(with("kills >= 5")),
               has_text("the goal never opens ('kills' is at most 1 in this level)"));
    for (const char* when : {"wave > 0", "rocks > 0", "done > 0", "kills > 0 and enemies > 1"})
        CHECK_THAT(warnings_of(with(when)), has_text("the goal never opens"));
    CHECK_THAT(warnings_of(with("time > 60", "time_limit = 30\n")), has_text("never opens"));
    for (const char* more : {"wave = [{ ship = [{ type = 'drone', count = 4 }] }]",
                             "stock.ship = [{ type = 'matriarch' }]",
                             "trigger = [{ name = 't', every = 9, do = [{ ship = 'drone' }] }]",
                             "squad = [{ name = 'a', ships = { raider = 2 }, reserves = { raider = "
                             "2 }, at = [0, 0] }]"})
        CHECK(warnings_of(with("kills >= 5", more)).empty());

    TestMatch game(with("kills >= 5"));
    game.run(3);
    CHECK_FALSE(game.world().progress.outcome);
}

TEST_CASE("a level with nothing to clear gets a warning") {
    const auto nothing = has_text("there is nothing to clear");
    CHECK_THAT(warnings_of("player.at = [9, 9]"), nothing);
    CHECK_THAT(warnings_of("objective = 'clear'\nhint = 'Go.'\nplayer.at = [9, 9]"), nothing);
    CHECK_THAT(
        warnings_of(
            "player.at = [9, 9]\nship = [{ type = 'wingman', team = 'blue', at = [99, 9] }]"),
        nothing);
    CHECK(warnings_of("objective = 'survive'\nplayer.at = [9, 9]").empty());
    CHECK(warnings_of(one_drone).empty());
}

TEST_CASE("a comparison that is always true or false gets a warning in every kind of file") {
    const auto [before, fact, after] = GENERATE(table<std::string, std::string, std::string>({
        {"squad = [{ name = 'a', ships = { raider = 4 }, at = [9, 9] }]\n"
         "trigger = [{ name = 't', squad = 'a', do = [{ retreat = 'a' }], when = '",
         "strength < 50", "' }]"},
        {"state = [{ name = 'A', transitions = [{ to = 'A', when = '", "health < 30", "' }] }]"},
        {"drill = { shape = 'wedge', file = 'column', waiting = 'box' }\n"
         "state = [{ name = 'A', transitions = [{ to = 'A', when = '",
         "strength < 50", "' }] }]"},
        {"task = [{ name = 'root', does = 'strike', when = '", "ammo > 20", "' }]"},
        {"extends = 'reflexes'\nbranch = [{ name = 'root', action = 'flee', when = '",
         "energy > 50", "' }]"},
        {"rule = [{ name = 'r', when = '", "strength < 0.5", "' }]"},
        {"bark = [{ concept = 'hurt', lines = ['Ow.'], priority = 9, when = '", "health < 0.25",
         "' }]"},
    }));
    CAPTURE(before);
    CHECK_THAT(warnings_of(before + fact + after), has_text("runs from 0 to 1") && has_text("%"));
    CHECK(warnings_of(before + fact.substr(0, fact.rfind(' ')) + " 50%" + after).empty());
}

TEST_CASE("a utility curve that lies outside its fact's range gets a warning") {
    const auto with = [](const std::string& ends) {
        return warnings_of(
            "extends = 'reflexes'\noption = [{ name = 'o', action = 'flee', consider = [{ fact = "
            "'health', " +
            ends + " }] }]");
    };
    CHECK_THAT(with("from = 80, to = 20"), has_text("this curve never changes"));
    CHECK(with("from = '80%', to = '20%'").empty());
}

TEST_CASE("a trigger on 50% of a squad's strength fires when half is lost") {
    TestMatch game(
        "squad = [{ name = 'a', ships = { raider = 4 }, at = [200, 200] }]\n"
        "trigger = [{ name = 't', squad = 'a', when = 'strength <= 50%', do = [{ retreat = 'a' }] "
        "}]");
    game.destroy(game.enemy().id);
    game.run(0.2f);
    CHECK(game.all<event::TriggerFired>().empty());
    game.destroy(game.enemy().id);
    CHECK(game.all<event::TriggerFired>().size() == 1);
}

TEST_CASE("limits on text count characters, and a message about any key is one whole line") {
    const auto hint = [](std::size_t letters) {
        std::string text;
        while (text.size() < 2 * letters) text += "ж";
        return test::level_error("hint = '" + text + "'");
    };
    CHECK(hint(100) == "no fault");
    CHECK_THAT(hint(101), has_text("at most 100 characters"));
    CHECK(warnings_of("action = [{ name = '" + std::string(100, 'a') + "', gives = ['done'] }]")
              .empty());
    CHECK_THAT(test::level_error(R"("a\nb\u0000c" = 1)"),
               has_text(R"(unknown key 'a\nb\u0000c'; the choices are)"));
    CHECK_THAT(
        test::level_error(R"(trigger = [{ name = "t", when = "a\u0000b", do = [{ wait = 1 }] }])"),
        has_text(R"(unknown fact 'a\u0000b'; )"));
}

TEST_CASE("a timer that is set for after the time limit gets a warning") {
    const std::string timer = one_drone + with_steps("{ bark = 'Late.' }");
    CHECK_THAT(warnings_of("time_limit = 0.5\n" + timer), has_text("the level ends at 0.5 s"));
    CHECK(warnings_of("time_limit = 2\n" + timer).empty());
}

TEST_CASE("where rocks need no clearing, a wave or a level of only rocks gets a warning") {
    const std::string level = "player.at = [960, 540]\nwave = [{ rock = [{}] }]\n";
    CHECK(warnings_of(level).empty());
    CHECK_THAT(warnings_of(level + "clear_rocks = false"),
               has_text("a wave that has no enemy is over at once") &&
                   has_text("won at once; add an enemy"));
}

// The `toroids plan` command, run as a script would run it.
#include "support/catch.hpp"
#include "support/json_lines.hpp"
#include "support/process.hpp"
#include "support/test_match.hpp"

using namespace toroids::test;

namespace {

struct PlanCommandFixture {
    TempFolder scratch;
    std::string text;
    int status = 0;
    std::string err;

    void add_action(const std::string& name, const std::string& preconditions,
                    const std::string& effects, const std::string& cost = "1") {
        text += "[[action]]\nname = '" + name + "'\ncost = " + cost + "\nneeds = [" +
                preconditions + "]\ngives = [" + effects + "]\n";
    }

    ParsedJson plan(ChildCommandLine args) {
        write_file(scratch / "d.toml", text);
        args.insert(args.begin(), {program_path(), "plan", scratch / "d.toml"});
        ChildProcess process(args);
        status = process.wait();
        err = process.err();
        return status == 0 ? json_lines(process.out()).at(0) : ParsedJson();
    }
};

}  // namespace

TEST_CASE_METHOD(PlanCommandFixture,
                 "plan tells a cheapest plan, no plan and a spent budget apart") {
    add_action("fly", "", "'at_depot'", "0.1");
    add_action("rearm", "'at_depot', 'not armed'", "'armed'", "0.2");
    add_action("scavenge", "", "'armed'", "9");
    add_action("fire", "'armed'", "'hit', 'not armed'", "2");
    const ParsedJson found = plan({"--goal", "hit, not armed"});
    CHECK(found["status"] == "found");
    CHECK(found["cost"] == 2.3);
    CHECK(found["plan"] == ParsedJson{"fly", "rearm", "fire"});
    CHECK(found["expanded"] >= 3);
    CHECK(err.empty());
    CHECK(plan({"--facts", "armed,at_depot", "--goal", "hit"}).dump() ==
          R"({"cost":2,"expanded":1,"plan":["fire"],"status":"found"})");
    CHECK(plan({"--facts", "", "--goal", "not hit"})["plan"] == ParsedJson::array());
    CHECK(plan({"--facts", "hit", "--goal", "not hit"})["status"] == "no_plan");
    CHECK(plan({"--goal", "hit", "--budget", "1"})["status"] == "budget_exhausted");
    CHECK(plan({"--goal", "hit", "--budget", "1"})["why"] ==
          "the search ran out of its budget of 1");
    CHECK(plan({"--facts", "hit", "--goal", "not hit"})["why"] ==
          "no plan: nothing available gives not hit");

    // A fact that no action names keeps its initial value.
    CHECK(plan({"--facts", "sunny", "--goal", "sunny,hit"})["status"] == "found");
    CHECK(plan({"--goal", "armd"})["status"] == "no_plan");
    CHECK_THAT(err, has_text("did you mean 'armed'?"));
    CHECK(plan({"--goal", "armd"})["why"] == "no action changes 'armd'");
}

TEST_CASE_METHOD(PlanCommandFixture, "plan reports the location of an error") {
    add_action("fire", "'armed'", "'hit'");
    plan({"--goal", "hit or armed"});
    CHECK(status == 2);
    CHECK_THAT(err, has_text("--goal"));
    plan({"--goal", "hit", "--budget", "-1"});
    CHECK(status == 2);
    add_action("refund", "", "'armed'", "-1");
    plan({"--goal", "hit"});
    CHECK(status == 1);
    CHECK_THAT(err, has_text("d.toml:8:8: "));
}

TEST_CASE_METHOD(PlanCommandFixture, "plan solves the towers of Hanoi within its default budget") {
    const auto on = [](int disc, int peg) {
        return "d" + std::to_string(disc) + "_p" + std::to_string(peg);
    };
    std::string start;
    std::string goal;
    for (int disc = 0; disc < 4; ++disc) {
        start += on(disc, 0) + ",";
        goal += on(disc, 2) + ",";
        for (const auto& [from, to] : {std::pair(0, 1), {0, 2}, {1, 0}, {1, 2}, {2, 0}, {2, 1}}) {
            std::string preconditions = "'" + on(disc, from) + "'";
            for (int smaller = 0; smaller < disc; ++smaller)
                preconditions += ", '" + on(smaller, 3 - from - to) + "'";
            add_action(on(disc, from) + "_to" + std::to_string(to), preconditions,
                       "'not " + on(disc, from) + "', '" + on(disc, to) + "'");
        }
    }
    CHECK(plan({"--facts", start, "--goal", goal})["cost"] == 15);
}

TEST_CASE("plan reads the game's own files") {
    for (const char* file :
         {"assets/actions.toml", "assets/brains/hunter.toml", "assets/ships/hunter.toml"}) {
        ChildProcess process({program_path(), "plan", source_dir() / file, "--facts",
                              "exposed,at_depot,in_range", "--goal", "enemy_hurt,not exposed"});
        REQUIRE(process.wait() == 0);
        CHECK(json_lines(process.out()).at(0)["plan"].at(0) == "rearm");
    }
}

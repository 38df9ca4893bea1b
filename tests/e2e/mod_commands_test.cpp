// Mods on the command line: `new`, `mods`, `check`, --mod and --no-mods.
#include "support/catch.hpp"
#include "support/command_line.hpp"
#include "support/json_lines.hpp"

using namespace toroids::test;

namespace {

struct ModCommandsFixture {
    ProcessExitAndOutput run(const ChildCommandLine& arguments) const {
        return run_headless(
            {"-C", scratch / "", "XDG_DATA_HOME=" + (scratch / "data").string(), program_path()},
            arguments);
    }
    void write_mod(const std::string& folder, const std::string& file,
                   const std::string& text) const {
        std::filesystem::create_directories((scratch / folder / file).parent_path());
        write_file(scratch / folder / "mod.toml", "format = 1\nname = 'A mod'");
        write_file(scratch / folder / file, text);
    }

    TempFolder scratch;
};

}  // namespace

TEST_CASE_METHOD(ModCommandsFixture, "two new mods work together, in either order") {
    CHECK_THAT(run({"new", "work/Night Owl/"}).out, has_text("toroids check 'work/Night Owl/'"));
    REQUIRE(run({"new", "bat"}).status == 0);
    CHECK(run({"check", "work", "bat/ships/bat_scout.toml"}).status == 0);
    const auto play = [&](const std::string& first, const std::string& second) {
        const ProcessExitAndOutput result =
            run({"sim", "--mod", first, "--mod", second, "night owl/first", "--pilot", "ace",
                 "--events", "log", "--record", "fight.replay"});
        CHECK(result.err.empty());
        CHECK_THAT(read_file(scratch / "log"), has_text(R"("concept":"night_owl_boast")"));
        return json_lines(result.out).at(0);
    };
    const ParsedJson line = play("bat", "work/Night Owl");
    CHECK(line["outcome"] == "cleared");
    CHECK(line["mods"] == ParsedJson::array({"bat", "Night Owl"}));
    CHECK(play("work/Night Owl", "bat")["hash"] == line["hash"]);

    CHECK_THAT(run({"sim", "bat/levels/first.toml"}).err, has_text("add --mod bat"));
    write_file(scratch / "bat/mod.toml", "name = 'Mine'");
    CHECK(run({"new", "bat"}).status == 1);
    CHECK(read_file(scratch / "bat/mod.toml") == "name = 'Mine'");
    std::filesystem::remove_all(scratch / "work");
    CHECK(run({"replay", "fight.replay", "--verify"}).status == 0);
}

TEST_CASE_METHOD(ModCommandsFixture,
                 "check names both sides of a conflict, and fails only on a fault") {
    write_mod("a", "ships/raider.toml", "hull.health = 9");
    write_mod("b", "ships/raider.toml", "\nhull.health = 7");
    const ProcessExitAndOutput conflict = run({"check", "endless", "--mod", "a", "--mod", "b"});
    CHECK(conflict.status == 0);
    CHECK_THAT(conflict.err,
               has_text("b/ships/raider.toml:2:15: conflict: 'hull.health' is also set "
                        "at a/ships/raider.toml:1; the mod 'b' wins"));

    write_mod("c", "levels/bad.toml", "ship = [{ type = 'nobody', at = [9, 9] }]");
    write_mod("c", "Ships/owl.toml", "hull.health = 1");
    write_mod("c", "hulls.toml", "");
    write_mod("d", "radio.toml", "concept.hoot.priority = 7");
    const ProcessExitAndOutput faulty = run({"check", "c/levels", "d"});
    CHECK(faulty.status == 1);
    CHECK_THAT(faulty.err, has_text("c/levels/bad.toml:1:") && has_text("'Ships' to 'ships'") &&
                               has_text("move it to c/expedition/hulls.toml") &&
                               has_text("d/radio.toml:1:"));
}

TEST_CASE_METHOD(ModCommandsFixture,
                 "installed mods apply to every command, unless it has --no-mods") {
    write_mod("data/toroids/mods/good", "levels/den.toml",
              "player.at = [9, 9]\nrock = [{ at = [500, 500] }]");
    write_mod("data/toroids/mods/bad", "rules.toml", "rocks = ");
    const ProcessExitAndOutput levels = run({"levels"});
    CHECK_THAT(levels.out, has_text("\ngood/den\n"));
    CHECK_THAT(levels.err, has_text("(the mod 'bad' is skipped)"));
    CHECK_THAT(run({"mods"}).out, Catch::Matchers::Matches(R"(bad +broken .*\ngood +on [\s\S]*)"));

    const ProcessExitAndOutput plain = run({"sim", "endless", "--seconds", "0", "--no-mods"});
    CHECK(plain.err.empty());
    CHECK_FALSE(json_lines(plain.out).at(0).contains("mods"));

    ChildCommandLine shard{"tournament", "idle",   "--level", "endless", "--seconds",
                           "0.1",        "--runs", "2",       "--shard", "1/2"};
    write_file(scratch / "one", run(shard).out);
    shard.back() = "2/2";
    shard.emplace_back("--no-mods");
    write_file(scratch / "two", run(shard).out);
    CHECK_THAT(run({"tournament", "--merge", "one", "two"}).err, has_text("the mods"));
}

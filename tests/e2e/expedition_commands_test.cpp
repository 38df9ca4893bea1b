// The Expedition on the command line: `sim expedition`, `sector`, `--hull`, `--arena` and `check`.
#include "support/catch.hpp"
#include "support/command_line.hpp"
#include "support/json_lines.hpp"
#include "support/test_match.hpp"

using namespace toroids::test;

TEST_CASE("sim flies an Expedition to its end, and reports its hull, sectors and upgrades",
          "[many-plays]") {
    const TempFolder scratch;
    const ProcessExitAndOutput result =
        run_toroids({"sim", "expedition", "--hull", "Carrier", "--pilot", "fsm", "--difficulty",
                     "easy", "--events", scratch / "log"});
    REQUIRE(result.status == 0);
    const ParsedJson line = json_lines(result.out).at(0);
    CHECK(line["hull"] == "carrier");
    CHECK(line["outcome"] != "timeout");
    CHECK(line["upgrades"].at(0).is_string());
    std::vector<ParsedJson> sectors = json_lines(read_file(scratch / "log"));
    CHECK(std::ranges::count(sectors, "start",
                             [](const ParsedJson& event) { return event["type"]; }) == 1);
    std::erase_if(sectors, [](const ParsedJson& event) { return event["type"] != "sector"; });
    CHECK(sectors.at(0)["name"] == "battle");
    CHECK(line["sectors"] > 0);
    CHECK(line["sectors"] <= sectors.size());
    CHECK((line["outcome"] == "lost" || sectors.back()["name"] == "boss"));
}

TEST_CASE("an Expedition stops at --seconds, is the same when shifted, and records replays") {
    const TempFolder scratch;
    const ChildCommandLine command{"sim",       "expedition", "--hull",    "phantom",
                                   "--partner", "casual",     "--seconds", "5"};
    ChildCommandLine shifted = command;
    shifted.insert(shifted.end(), {"--shift", "500,-77", "--record", scratch / "a.replay"});
    const ParsedJson line = json_lines(run_toroids(command).out).at(0);
    CHECK(line["outcome"] == "timeout");
    CHECK(line["ticks"] == 300);
    CHECK(line["hash"] == json_lines(run_toroids(shifted).out).at(0)["hash"]);
    CHECK(run_toroids({"replay", scratch / "a.replay", "--verify"}).status == 0);
}

TEST_CASE("a printed sector is an ordinary level, and can take another hull") {
    const TempFolder scratch;
    write_file(scratch / "sector.toml", run_toroids({"sector", "--seed", "7"}).out);
    CHECK(run_toroids({"check", scratch / "sector.toml"}).status == 0);
    CHECK(run_toroids({"sim", scratch / "sector.toml", "--hull", "rammer", "--seconds", "1",
                       "--events", scratch / "log"})
              .status == 0);
    CHECK_THAT(read_file(scratch / "log"), has_text("player_rammer"));
}

TEST_CASE("a wrong hull, arena or rank is bad usage, with the fix") {
    const auto [arguments, message] = GENERATE(table<ChildCommandLine, std::string>(
        {{{"sim", "expedition", "--hull", "lancr"}, "did you mean 'lancer'"},
         {{"sim", "endless", "--arena", "pilars"}, "did you mean 'pillars'"},
         {{"sim", "expedition", "--rank", "9"}, "the highest rank is 6"},
         {{"sim", "endless", "--daily"}, "for the level 'expedition'"}}));
    const ProcessExitAndOutput result = run_toroids(arguments);
    CHECK(result.status == 2);
    CHECK_THAT(result.err, has_text(message));
}

TEST_CASE("check finds a mistake in an Expedition's file, which spoils no other mode") {
    const TempFolder scratch;
    std::filesystem::create_directories(scratch / "mod/expedition");
    const std::string file = scratch / "mod/expedition/hazards.toml";
    write_file(file, "[[hazard]]\nname = 'a'\ntitle = 'A'\ntext = 'B'\nrules.rocks.sped = 3");
    CHECK_THAT(run_toroids({"check", file}).err, has_text(file + ":5:13: unknown key 'sped'"));
    CHECK(run_toroids({"check", "expedition", "--assets", scratch / "mod"}).status == 1);
    CHECK(run_toroids({"sim", "endless", "--seconds", "1", "--assets", scratch / "mod"}).status ==
          0);
}

TEST_CASE("check takes a level for a level, even in a folder called expedition") {
    const TempFolder scratch;
    std::filesystem::create_directories(scratch / "expedition");
    std::filesystem::copy(source_dir() / "levels/campaign/01.toml", scratch / "expedition");
    CHECK(run_toroids({"check", scratch / "expedition/01.toml"}).status == 0);
}

TEST_CASE("a whole copy of the released assets plays an Expedition") {
    const ProcessExitAndOutput result =
        run_toroids({"sim", "expedition", "--hull", "carrier", "--seconds", "3", "--assets",
                     source_dir() / "tests/data/assets/1"});
    CHECK(result.status == 0);
    CHECK(result.err.empty());
}

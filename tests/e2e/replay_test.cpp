// The --record option and the `toroids replay` command.
#include "support/catch.hpp"
#include "support/command_line.hpp"
#include "support/json_lines.hpp"

using namespace toroids::test;

TEST_CASE("sim records each run, and a replay verifies to the same hash and events") {
    const TempFolder scratch;
    const ProcessExitAndOutput played = run_toroids(
        {"sim", "campaign/07", "--seconds", "6", "--runs", "3", "--shift", "70,9", "--partner",
         "novice", "--record", scratch / "a.replay", "--events", scratch / "log"});
    std::string events;
    std::size_t index = 0;
    for (const char* name : {"a.replay", "a-2.replay", "a-3.replay"}) {
        const ProcessExitAndOutput verified =
            run_toroids({"replay", scratch / name, "--verify", "--events", scratch / "again"});
        REQUIRE(verified.status == 0);
        CHECK(json_lines(verified.out).at(0)["hash"] == json_lines(played.out).at(index++)["hash"]);
        events += read_file(scratch / "again");
    }
    CHECK(events == read_file(scratch / "log"));
}

TEST_CASE("replay names the file and the fault") {
    const TempFolder scratch;
    REQUIRE(
        run_toroids({"sim", "campaign/02", "--seconds", "7", "--record", scratch / "a"}).status ==
        0);
    std::string file = read_file(scratch / "a");
    write_file(scratch / "cut", file.substr(0, file.size() - 100));
    file.at(file.size() - 100) ^= 1;
    write_file(scratch / "flipped", file);
    using DamagedReplayCase = std::pair<const char*, const char*>;
    for (const auto& [name, fault] :
         {DamagedReplayCase{"cut", " is cut short. It plays up to 0:05.9"},
          DamagedReplayCase{"flipped", ": it is damaged: the chunk at byte"},
          DamagedReplayCase{"missing", ": cannot read the file"}}) {
        const ProcessExitAndOutput result = run_toroids({"replay", scratch / name, "--verify"});
        CHECK(result.status == 1);
        CHECK(result.out.empty());
        CHECK_THAT(result.err, has_text((scratch / name).string() + fault));
    }
    CHECK(run_toroids({"replay", scratch / "a", "--events", scratch / "./a"}).status == 2);
    CHECK(run_toroids({"replay", scratch / "a", "--verify"}).status == 0);
    CHECK_THAT(run_toroids({"replay"}).err, has_text("no game has been played yet"));
    CHECK_THAT(run_toroids({"sim", "campaign/02", "--record", scratch / "no/folder"}).err,
               has_text("cannot write"));
}

// Which existing files --events, --record and --screenshot may overwrite, and when.
#include <map>

#include "support/catch.hpp"
#include "support/command_line.hpp"
#include "support/json_lines.hpp"

using namespace toroids::test;

namespace {

struct OutputFolderFixture {
    TempFolder scratch;

    ProcessExitAndOutput sim(const std::string& flag, const std::string& name,
                             const ChildCommandLine& more = {}) const {
        ChildCommandLine args{"sim", "campaign/01", "--seconds", "0.2", flag, scratch / name};
        args.insert(args.end(), more.begin(), more.end());
        return run_toroids(args);
    }
};

}  // namespace

TEST_CASE_METHOD(OutputFolderFixture,
                 "an output replaces an empty file or its own kind, and no other") {
    const ChildCommandLine flags{"--events", "--record", "--screenshot"};
    std::map<std::string, std::string> samples{{"level", "player.at = [9, 9]\n"}, {"empty", ""}};
    for (const std::string& flag : flags) {
        REQUIRE(sim(flag, "new" + flag, {"--seed", "2"}).status == 0);
        samples[flag] = read_file(scratch / ("new" + flag));
    }
    const std::string flag = GENERATE_COPY(from_range(flags));
    for (const auto& [kind, bytes] : samples) {
        CAPTURE(flag, kind);
        write_file(scratch / "old", bytes);
        const ProcessExitAndOutput result = sim(flag, "old");
        const bool may_replace = kind == flag || kind == "empty";
        CHECK(result.status == (may_replace ? 0 : 1));
        CHECK((read_file(scratch / "old") != bytes) == may_replace);
        if (!may_replace) CHECK_THAT(result.err, has_text("add --force"));
    }
    write_file(scratch / "old", samples["level"]);
    CHECK(sim(flag, "old", {"--force", "--seed", "2"}).status == 0);
    CHECK(read_file(scratch / "old") == samples[flag]);
}

TEST_CASE_METHOD(OutputFolderFixture,
                 "replay --events with its file left out does not destroy a replay") {
    const std::string data = "XDG_DATA_HOME=" + (scratch / "").string();
    std::filesystem::create_directories(scratch / "toroids/replays");
    REQUIRE(sim("--record", "toroids/replays/last.replay").status == 0);
    REQUIRE(sim("--record", "fight.replay").status == 0);
    const std::string before = read_file(scratch / "fight.replay");
    const ProcessExitAndOutput result =
        run_headless({data, program_path()}, {"replay", "--events", scratch / "fight.replay"});
    CHECK(result.status == 1);
    CHECK_THAT(result.err, has_text("is not an event log"));
    CHECK(read_file(scratch / "fight.replay") == before);
}

TEST_CASE_METHOD(OutputFolderFixture,
                 "a later run's numbered replay does not replace another kind of file") {
    write_file(scratch / "fight-2.replay", "notes");
    CHECK(sim("--record", "fight.replay", {"--runs", "2"}).status == 1);
    CHECK(read_file(scratch / "fight-2.replay") == "notes");
}

TEST_CASE_METHOD(OutputFolderFixture, "a run that does not start leaves every output as it was") {
    REQUIRE(sim("--events", "log").status == 0);
    const std::string before = read_file(scratch / "log");
    CHECK(
        sim("--events", "log", {"--screenshot", scratch / "new.png", "--record", scratch / "no/x"})
            .status == 1);
    CHECK(run_toroids({"play", "campaign/01", "--events", scratch / "log"}).status ==
          1);  // no display
    CHECK(read_file(scratch / "log") == before);
    CHECK_FALSE(std::filesystem::exists(scratch / "new.png"));
}

TEST_CASE("an output can be a pipe, or standard output wherever that goes") {
    const std::string sim = "\"$0\" sim campaign/01 --seconds 0.2 --events ";
    const std::string script = GENERATE_COPY(
        sim + "/dev/stdout", sim + "/dev/stdout | cat",
        "echo {} > all && " + sim + "/dev/stdout >> all && tail -n +2 all",
        "mkfifo pipe; cat pipe > log & " + sim + "pipe > result; wait; cat log result");
    CAPTURE(script);
    const auto lines = json_lines(run_headless({"sh", "-c", script}, {program_path()}).out);
    REQUIRE(lines.size() > 2);
    CHECK(lines.front()["type"] == "start");
    CHECK(lines.back()["ticks"] == 12);
}

TEST_CASE_METHOD(OutputFolderFixture, "a start that fails leaves a damaged save where it is") {
    std::filesystem::create_directories(scratch / "toroids");
    write_file(scratch / "toroids/progress.toml", "cleared = 7");
    CHECK(run_headless({"XDG_DATA_HOME=" + (scratch / "").string(), program_path()}, {}).status ==
          1);
    CHECK(read_file(scratch / "toroids/progress.toml") == "cleared = 7");
}

// `toroids tournament`: its statistics, ranking, broken entries, page and shards.
#include <algorithm>
#include <atomic>
#include <filesystem>
#include <map>
#include <numeric>
#include <set>
#include <span>
#include <sstream>
#include <thread>

#include "support/catch.hpp"
#include "support/command_line.hpp"
#include "support/json_lines.hpp"
#include "tournament/game_pool.hpp"
#include "tournament/shard_file.hpp"
#include "tournament/standings.hpp"

using namespace toroids::test;
namespace contest = toroids::tournament;

namespace {

struct TournamentFixture {
    TempFolder scratch;

    TournamentFixture() {
        // A pilot that shoots clears this level, and wins this duel by its damage.
        write_file(scratch / "range.toml", R"(name = "<b>Range</b>"
player = { at = [400, 540], heading = 0 }
rock = [{ at = [560, 540], size = 1, velocity = [0, 0] }])");
        write_file(scratch / "ring.toml", R"(time_limit = 1
player = { at = [800, 540], heading = 0 }
rival = { at = [1000, 540], heading = 180 }
rules.pacing.spawn_shield = 0)");
        write_file(scratch / "me.toml", "extends = 'fsm'  # my secret");
        write_file(scratch / "bad.toml", "extends = ");
        write_file(scratch / "gun.sh", R"(while read -r line; do case $line in
    '{"type":"hello"'*"\"seed\":$1,"*) exit 3;;
    '{"type":"state"'*) echo '{"fire":true}';;
esac; done)");
    }

    ProcessExitAndOutput run(ChildCommandLine arguments, const ChildCommandLine& more = {}) const {
        std::ranges::copy(more, std::back_inserter(arguments));
        return run_headless({"-C", scratch / "", program_path(), "tournament"}, arguments);
    }
};

std::size_t times_found(const std::string& text, const std::string& part) {
    std::size_t count = 0;
    for (std::size_t at = 0; (at = text.find(part, at)) != std::string::npos; ++at) ++count;
    return count;
}

std::set<std::string> linked_files(const std::string& page) {
    std::set<std::string> files;
    for (std::size_t at = 0; (at = page.find("href=\"", at)) != std::string::npos;) {
        at += 6;
        files.insert(page.substr(at, page.find('"', at) - at));
    }
    return files;
}

void check_estimate(const contest::Estimate& estimate, double value, double low, double high) {
    CHECK(estimate.value == about(value, 1e-9));
    REQUIRE(estimate.interval);
    CHECK(estimate.interval->low == about(low, 5e-4));
    CHECK(estimate.interval->high == about(high, 5e-4));
}

std::vector<double> one_to(std::size_t count) {
    std::vector<double> values(count);
    std::iota(values.begin(), values.end(), 1);
    return values;
}

}  // namespace

TEST_CASE("a tournament's confidence intervals have their textbook values") {
    check_estimate(contest::estimate_rate(0, 10), 0, 0, 0.2775);
    check_estimate(contest::estimate_rate(8, 10), 0.8, 0.4902, 0.9433);
    check_estimate(contest::estimate_rate(50, 100), 0.5, 0.4038, 0.5962);
    check_estimate(contest::estimate_mean(one_to(5)), 3, 1.0368, 4.9632);
    check_estimate(contest::estimate_mean(one_to(10)), 5.5, 3.3341, 7.6659);
    check_estimate(contest::estimate_median(one_to(6)), 3.5, 1, 6);
    check_estimate(contest::estimate_median(one_to(10)), 5.5, 2, 9);
    check_estimate(contest::estimate_median(one_to(100)), 50.5, 40, 61);
    check_estimate(contest::estimate_median(one_to(10000)), 5000.5, 4902, 5099);
    CHECK_FALSE(contest::estimate_mean(one_to(1)).interval);
    CHECK_FALSE(contest::estimate_median(one_to(5)).interval);
}

TEST_CASE("a tournament ranks by clears, then time, then score, and a failure never helps") {
    using enum contest::SeatOutcome;
    const auto game = [](contest::SeatOutcome outcome, double seconds, std::int64_t score) {
        contest::GameRecord record{.seconds = seconds, .score = score};
        record.seats[0].outcome = outcome;
        return record;
    };
    const contest::TournamentDef def{
        .entries = {"crashes", "loses", "twin", "scores", "quick", "sure"}, .runs = 3};
    const std::vector last_games{game(Failed, 0, 0), game(Lost, 1, 0), game(Timeout, 9, 0),
                                 game(Lost, 1, 5),   game(Lost, 1, 0), game(Won, 99, 0)};
    contest::GameRecords records;
    for (std::size_t entry = 0; entry < 6; ++entry) {
        records[entry] = game(Won, 10, 0);
        records[6 + entry] = game(Won, entry == 4 ? 15 : 20, 0);
        records[12 + entry] = last_games[entry];
    }
    std::string order;
    const auto lines = json_lines(standing_lines(def, rank_entries(def, records)));
    for (const ParsedJson& line : lines)
        order += line["rank"].dump() + line["entry"].get<std::string>() + ' ';
    CHECK(order == "1sure 2quick 3scores 4loses 4twin 6crashes ");
    CHECK(lines.at(5)["median_seconds"] == 20);
}

TEST_CASE("three hangs in a row forfeit a series, however the games are shared out") {
    const contest::TournamentDef def{
        .entries = {"a", "b", "c"}, .kind = contest::LevelKind::Duel, .runs = 50};
    const contest::Schedule schedule(def);
    // The second entry hangs on seed 2, and then on seeds 5 to 20.
    std::atomic<int> hangs = 0;
    const auto play = [&](std::size_t game) {
        const contest::ScheduledGame scheduled = schedule[game];
        const std::size_t seat = scheduled.entries[0] == 1 ? 0 : 1;
        const bool is_hang = scheduled.entries[seat] == 1 &&
                             (scheduled.seed == 2 || (scheduled.seed >= 5 && scheduled.seed <= 20));
        contest::GameRecord record;
        record.seats.at(seat).outcome =
            is_hang ? contest::SeatOutcome::Hung : contest::SeatOutcome::Lost;
        hangs += is_hang ? 1 : 0;
        std::this_thread::yield();
        return record;
    };
    const auto whole =
        rank_entries(def, play_games(schedule, {}, 1, play, [](contest::Progress) {}));
    CHECK(hangs == 2 * (2 + 3));
    CHECK(whole.back().failures == std::size_t{2} * (2 + 92));
    CHECK(whole.front().wins_against[1] == 100);

    const TempFolder scratch;
    for (const std::size_t count : {1U, 7U, 60U, 400U}) {
        std::ostringstream shards;
        for (contest::Shard shard{1, count}; shard.number <= count; ++shard.number)
            write_shard(shards,
                        {def, play_games(schedule, shard, 4, play, [](contest::Progress) {})},
                        shard);
        write_file(scratch / "all", shards.str());
        const contest::TournamentResults merged = contest::merge_shards({scratch / "all"});
        CHECK(standing_lines(def, rank_entries(def, merged.records)) == standing_lines(def, whole));
    }
}

TEST_CASE_METHOD(TournamentFixture, "a tournament's broken entries lose, and stop nobody else") {
    const std::map<std::string, std::string> errors{{"exec:./nothing", "could not be started"},
                                                    {"exec:false", "exited with status 1"},
                                                    {"exec:cat /dev/zero", "flooded"},
                                                    {"exec:echo '", "quote"},
                                                    {"bad.toml", "bad.toml:1:"},
                                                    {"absent.toml", "cannot read"},
                                                    {"acee", "did you mean 'ace'"}};
    ChildCommandLine entries;
    for (const auto& [entry, error] : errors) entries.push_back(entry);
    const auto before = std::distance(std::filesystem::directory_iterator(scratch / ""), {});
    const ProcessExitAndOutput result =
        run(entries, {"idle", "exec:sh gun.sh 8", "me.toml", "--level", "range.toml", "--runs", "2",
                      "--seed", "7", "--seconds", "2"});
    CAPTURE(result.out, result.err);
    REQUIRE(result.status == 0);
    const auto lines = json_lines(result.out);
    REQUIRE(lines.size() == 10);
    CHECK((lines[0]["entry"] == "me.toml" && lines[0]["clear_rate"] == 1));
    CHECK((lines[1]["entry"] == "exec:sh gun.sh 8" && lines[1]["wins"] == 1 &&
           lines[1]["failures"] == 1));
    CHECK(
        (lines[2]["entry"] == "idle" && lines[2]["timeouts"] == 2 && !lines[2].contains("error")));
    for (const ParsedJson& line : std::span(lines).subspan(3)) {
        const auto error = line["error"].get<std::string>();
        CHECK((line["rank"] == 4 && line["losses"] == 2 && line["failures"] == 2));
        CHECK_THAT(error, has_text(errors.at(line["entry"].get<std::string>())));
        CHECK(times_found(result.err, error) == 1);
    }
    CHECK_THAT(result.err, has_text("20 of 20 games"));
    CHECK(std::distance(std::filesystem::directory_iterator(scratch / ""), {}) == before);

    // Neither of two broken entries wins, and the one that hangs is not waited for 200 times.
    const auto duel =
        json_lines(run({"exec:sleep 100", "bad.toml", "--level", "ring.toml", "--runs", "100",
                        "--pilot-timeout", "0.05", "--shard", "1/1", "--jobs", "2"})
                       .out);
    REQUIRE(duel.size() == 201);
    CHECK((duel[1]["seats"][0]["outcome"] == "hung" && duel[1]["seats"][1]["outcome"] == "failed"));
    for (const ParsedJson& seat : duel[4]["seats"])
        CHECK_THAT(seat["error"].dump(), has_text("forfeited"));
}

TEST_CASE_METHOD(TournamentFixture, "a tournament's games are those that sim plays") {
    const ChildCommandLine options = GENERATE(ChildCommandLine{"expedition", "--rank", "2"},
                                              ChildCommandLine{"endless", "--difficulty", "hard"});
    const ChildCommandLine shared{"--seed", "5", "--seconds", "12", "--hull", "lancer"};
    ChildCommandLine arguments{"sim"};
    for (const auto& part : {options, shared})
        std::ranges::copy(part, std::back_inserter(arguments));
    const ParsedJson alone = json_lines(run_toroids(arguments).out).at(0);
    arguments.front() = "--level";
    const ParsedJson line = json_lines(run(arguments, {"fsm"}).out).at(0);
    CHECK(alone["score"] > 0);
    CHECK(line["mean_score"] == alone["score"]);
    CHECK(line.contains("mean_sectors") == alone.contains("sectors"));
}

TEST_CASE_METHOD(TournamentFixture, "shards merged equal the unsharded tournament, page and all") {
    const std::string level = GENERATE("range.toml", "ring.toml");
    const std::string odd = "<script>\"'&\x1b\xc2\x9b\xff" + std::string(3000, 'x');
    const ChildCommandLine whole{odd,         "idle", "me.toml",   "exec:sh gun.sh 2",
                                 "--level",   level,  "--runs",    "2",
                                 "--seconds", "1.5",  "--replays", "11"};
    const ProcessExitAndOutput unsharded = run(whole, {"--out", "whole", "--jobs", "4"});
    CAPTURE(level, unsharded.out, unsharded.err);
    REQUIRE(unsharded.status == 0);
    const auto shard = [&](const std::string& part) {
        return run(whole, {"--out", "parts", "--shard", part, "--jobs", "1"}).out;
    };
    std::string from_windows = "\xef\xbb\xbf";
    for (const char c : shard("2/3")) from_windows += c == '\n' ? "\r\n" : std::string(1, c);
    write_file(scratch / "a", shard("3/3") + shard("1/3"));
    write_file(scratch / "b", from_windows);
    std::filesystem::remove(scratch / "gun.sh");
    CHECK(run({"--merge", "b", "a", "--out", "parts"}).out == unsharded.out);
    const std::string page = read_file(scratch / "whole/index.html");
    CHECK(read_file(scratch / "parts/index.html") == page);

    const auto lines = json_lines(unsharded.out);
    REQUIRE(lines.size() == 4);
    CHECK(lines[0]["entry"] == "me.toml");
    CHECK(lines[0]["games"] == (level == "ring.toml" ? 12 : 2));
    CHECK(lines[3]["entry"] == "<script>\"'&\x1b\xc2\x9b\ufffd" + std::string(3000, 'x'));
    CHECK(lines[3]["wins"] == 0);
    CHECK_THAT(page, has_text("&lt;script&gt;&quot;&#39;&amp;\\u001b\\u009b\ufffdxx") &&
                         has_text("<svg") && !has_text("<script") && !has_text("<b>"));
    CHECK((page + unsharded.out + unsharded.err).find_first_of("\x1b\x9b\xff") ==
          std::string::npos);
    const std::set<std::string> replays = linked_files(page);
    REQUIRE(replays.size() == (level == "ring.toml" ? 5 : 6));
    for (const std::string& replay : replays)
        CHECK(run_toroids({"replay", scratch / ("parts/" + replay), "--verify"}).status == 0);

    CHECK_THAT(run({"--merge", "a", "b", "--out", "elsewhere"}).err,
               has_text("replays are not in"));
    CHECK(linked_files(read_file(scratch / "elsewhere/index.html")).empty());
}

TEST_CASE_METHOD(TournamentFixture, "a merge refuses anything but one tournament's whole shards") {
    const auto shard = [&](const std::string& part, const std::string& seed = "1") {
        return run({"me.toml", "--level", "range.toml", "--runs", "4", "--seed", seed, "--shard",
                    part})
            .out;
    };
    write_file(scratch / "first", shard("1/2"));
    const std::string second = shard("2/2");
    std::vector<std::pair<std::string, std::string>> cases{
        {second + second, "shard 2/2 is repeated"},
        {second.substr(0, second.size() - 9), "second:3: the line is not a JSON object"},
        {second.substr(0, second.rfind("{\"type\"")), "second is truncated"},
        {"", "second is empty"},
        {"{\"rank\":1}\n", "not the start of a shard"},
        {std::string(100000, '['), "nested too deeply"},
        {shard("2/3"), "one of 3 shards"},
        {shard("2/2", "9"), "different tournament: its 'seed' is 9"}};
    write_file(scratch / "me.toml", "extends = 'idle'");
    cases.emplace_back(shard("2/2"), "a brain's file differ");
    for (const auto& [text, message] : cases) {
        write_file(scratch / "second", text);
        const ProcessExitAndOutput result = run({"--merge", "first", "second"});
        CHECK((result.status == 1 && result.out.empty()));
        CHECK_THAT(result.err, has_text(message));
    }
    CHECK_THAT(run({"--merge", "first"}).err, has_text("shard 2/2 is missing"));
}

TEST_CASE_METHOD(TournamentFixture, "a tournament refuses bad usage, and keeps the user's files") {
    write_file(scratch / "empty.toml", "rock = [{ at = [9, 9], size = 1 }]");
    const std::vector<std::pair<ChildCommandLine, std::string>> cases{
        {{"--level", "ring.toml"}, "at least two entries"},
        {{"--level", "empty.toml"}, "has no [player]"},
        {{"fsm", "--level", "ring.toml", "--runs", "500001"}, "at most 500000"},
        {{"--level", "range.toml", "--shard", "0/2"}, "from 1 to 2"},
        {{"--merge", "--runs", "2"}, "--runs is not for --merge"},
        {{}, "--level is required"}};
    for (const auto& [arguments, message] : cases) {
        const ProcessExitAndOutput result = run({"idle"}, arguments);
        CHECK(result.status == 2);
        CHECK_THAT(result.err, has_text(message));
    }

    const ChildCommandLine twins{"fsm", "fsm", "--level", "range.toml", "--out", "out"};
    std::filesystem::create_directories(scratch / "out/replays");
    for (const char* file : {"out/index.html", "out/replays/game-1.replay"}) {
        write_file(scratch / file, "mine");
        CHECK_THAT(run(twins).err, has_text("add --force"));
        CHECK(read_file(scratch / file) == "mine");
        std::filesystem::remove(scratch / file);
    }
    REQUIRE(run(twins).status == 0);
    const auto again = json_lines(run(twins).out);
    REQUIRE(again.size() == 2);
    CHECK((again[1]["rank"] == 1 && again[1]["index"] == 2));
}

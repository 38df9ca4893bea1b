// The `sim`, `check` and `levels` commands, and the help and usage errors of every command.
#include <iterator>
#include <map>
#include <set>
#include <sstream>

#include "support/catch.hpp"
#include "support/command_line.hpp"
#include "support/json_lines.hpp"
#include "support/test_match.hpp"

using namespace toroids::test;

namespace {

ParsedJson without_timing(const ProcessExitAndOutput& result) {
    REQUIRE(result.status == 0);
    ParsedJson line = json_lines(result.out).at(0);
    line.erase("timing");
    return line;
}

}  // namespace

TEST_CASE("sim prints a line for each run, and nothing else") {
    const ProcessExitAndOutput result =
        run_toroids({"sim", "campaign/02", "--seed", "5", "--runs", "3", "--seconds", "10",
                     "--pilot", "Novice", "--difficulty", "hard"});
    CHECK(result.status == 0);
    CHECK(result.err.empty());
    const auto lines = json_lines(result.out);
    REQUIRE(lines.size() == 3);
    CHECK(lines[2]["seed"] == 7);
    CHECK(lines[2]["ticks"] == 600);
    CHECK(lines[2]["outcome"] == "timeout");
    CHECK(lines[2].at("winner").is_null());
    for (const char* key : {"score", "deaths", "shots", "hits", "rocks_destroyed"})
        CHECK(lines[2].at(key).is_number_integer());
    for (const char* key : {"tick_us_mean", "tick_us_p99", "ai_us_mean"})
        CHECK(lines[2]["timing"].at(key) > 0);
    CHECK(lines[2]["hash"] ==
          without_timing(run_toroids({"sim", "campaign/02", "--seed", "7", "--seconds", "10",
                                      "--pilot", "novice", "--difficulty", "hard"}))["hash"]);
}

TEST_CASE("a shift and the overlays change the screenshot, and neither the result nor the log") {
    const TempFolder scratch;
    const auto sim = [&](const std::string& name, ChildCommandLine more) {
        more.insert(more.begin(), {"sim", "campaign/02", "--seconds", "60", "--events",
                                   scratch / name, "--screenshot", scratch / (name + ".png")});
        return without_timing(run_toroids(more));
    };
    const ParsedJson plain = sim("plain", {});
    CHECK(sim("shifted", {"--shift", "-700.5,333"}) == plain);
    CHECK(sim("watched", {"--overlays", "all"}) == plain);
    const std::string log = read_file(scratch / "plain");
    const std::string picture = read_file(scratch / "plain.png");
    CHECK(picture.starts_with("\x89PNG"));
    for (const std::string name : {"shifted", "watched"}) {
        CHECK((read_file(scratch / name) == log));
        CHECK((read_file(scratch / (name + ".png")) != picture));
    }

    const std::map<std::string, ChildCommandLine> keys{
        {"spawn", {"id", "at"}},
        {"fire", {"id", "ship", "at"}},
        {"hit", {"id", "ship", "at", "by"}},
        {"destroyed", {"id", "at", "by"}},
        {"pickup", {"id", "ship", "item"}},
        {"state", {"id", "ship", "from", "to", "why"}}};
    std::set<std::string> seen;
    int tick = 0;
    for (const ParsedJson& event : json_lines(log)) {
        REQUIRE(event.at("tick") >= tick);
        tick = event["tick"];
        const auto wanted = keys.find(event.at("type"));
        if (wanted == keys.end()) continue;
        seen.insert(wanted->first);
        for (const std::string& key : wanted->second) REQUIRE(event.contains(key));
    }
    CHECK(seen.size() == keys.size());
}

TEST_CASE("check passes all shipped content, file by file too, and reports every bad file") {
    CHECK(run_toroids({"check"}).status == 0);
    ChildCommandLine assets{"check"};
    for (const auto& file : toroids::toml_files(source_dir() / "assets")) assets.push_back(file);
    CHECK(run_toroids(assets).status == 0);

    const TempFolder scratch;
    write_file(scratch / "a.toml", "nmae = 'x'");
    write_file(scratch / "b.toml", "\nsize = 3");
    const ProcessExitAndOutput result =
        run_toroids({"check", scratch / "a.toml", scratch / "b.toml"});
    CHECK(result.status == 1);
    CHECK(result.out.empty());
    CHECK_THAT(result.err, has_text("a.toml:1:1: unknown key 'nmae'; did you mean 'name'?") &&
                               has_text("b.toml:2:8: "));
}

TEST_CASE("check rejects an unreachable objective, and a trigger that names an unknown squad") {
    const TempFolder scratch;
    write_file(scratch / "sealed.toml",
               "objective = 'reach'\nplayer = { at = [400, 540] }\ngoal = { at = [1400, 540] }\n"
               "wall = [{ points = [[0, 0], [0, 1080]] }, { points = [[960, 0], [960, 1080]] }]");
    write_file(scratch / "nobody.toml", "trigger = [{ name = 'go', do = [{ spawn = 'ghosts' }] }]");
    const ProcessExitAndOutput result =
        run_toroids({"check", scratch / "sealed.toml", scratch / "nobody.toml"});
    CHECK(result.status == 1);
    CHECK_THAT(result.err, has_text("sealed.toml:3:15: the player cannot get here") &&
                               has_text("nobody.toml:1:43: unknown squad 'ghosts'"));
}

TEST_CASE("bad usage exits with 2, and other failures with 1, each with a reason") {
    const auto [arguments, status, message] = GENERATE(table<ChildCommandLine, int, std::string>({
        {{"sim"}, 2, "LEVEL is required"},
        {{"fly"}, 2, "fly"},
        {{"sim", "endless", "--pilot", "fms"}, 2, "did you mean 'fsm'?"},
        {{"sim", "endless", "--overlays", "wrap,sense"}, 2, "did you mean 'senses'?"},
        {{"sim", "endless", "--seed", "-1"}, 2, "--seed: '-1' is not a whole number"},
        {{"sim", "endless", "--seconds", "nan"}, 2, "--seconds: 'nan'"},
        {{"sim", "endless", "--shift", "5"}, 2, "write two numbers"},
        {{"sim", "endless", "--runs", "0"}, 2, "--runs"},
        {{"play", "endless", "--runs", "2"}, 2, "--runs"},
        {{"sim", "campaign/1"}, 1, "did you mean 'campaign/01'?"},
        {{"sim", "endless", "--assets", "nowhere"}, 1, "nowhere:1:1: there is no such folder"},
        {{"sim", "endless", "--events", "no/such/folder"}, 1, "cannot write no/such/folder"},
        {{"sim", "endless", "--seconds", "1", "--screenshot", "/dev/full"},
         1,
         "cannot write /dev/full"},
        {{}, 1, "there is no display to open a window on. To run without one: toroids sim"},
    }));
    const ProcessExitAndOutput result = run_toroids(arguments);
    CHECK(result.status == status);
    CHECK_THAT(result.err, has_text(message));
}

TEST_CASE("assets are found through a symlink, and beside a copy under a path with spaces") {
    const TempFolder scratch;
    std::filesystem::create_symlink(program_path(), scratch / "link");
    CHECK(run_headless({scratch / "link"}, {"sim", "endless", "--seconds", "1"}).status == 0);

    std::filesystem::copy(program_path(), scratch / "toroids");
    std::filesystem::copy(source_dir() / "assets", scratch / "assets",
                          std::filesystem::copy_options::recursive);
    std::filesystem::create_directory(scratch / "levels");
    write_file(scratch / "levels/mine.toml", "time_limit = 1");
    CHECK(without_timing(run_headless({scratch / "toroids"}, {"sim", "mine"}))["ticks"] == 60);
}

TEST_CASE("levels in the data folder are listed and found, and looking for them writes nothing") {
    const TempFolder scratch;
    const ChildCommandLine command_prefix{"XDG_DATA_HOME=" + (scratch / "data").string(),
                                          program_path()};
    const ProcessExitAndOutput none = run_headless(command_prefix, {"levels"});
    CHECK_THAT(none.out, has_text("campaign/01\n") && !has_text("mine/"));
    CHECK_THAT(none.err, has_text("data/toroids/levels"));
    CHECK_FALSE(std::filesystem::exists(scratch / "data"));

    std::filesystem::create_directories(scratch / "data/toroids/levels/pack");
    write_file(scratch / "data/toroids/levels/pack/My Own.TOML", "time_limit = 1");
    CHECK(run_headless(command_prefix, {"levels"}).out == none.out + "mine/pack/My Own\n");
    CHECK(without_timing(run_headless(command_prefix, {"sim", "mine/pack/my own"}))["ticks"] == 60);

    const std::string file = scratch / "data/toroids/levels/pack/My Own.TOML";
    CHECK(run_headless(command_prefix, {"sim", "mine/pack/my own", "--events", file}).status == 2);
    CHECK(read_file(file) == "time_limit = 1");
}

TEST_CASE("the user's levels are sorted in natural order, and checked as levels") {
    const TempFolder scratch;
    const ChildCommandLine command_prefix{"XDG_DATA_HOME=" + (scratch / "data").string(),
                                          program_path()};
    const auto folder = scratch / "data/toroids/levels";
    std::filesystem::create_directories(folder / "empty");
    for (const std::string name : {"a10", "a9", "B"})
        write_file(folder / (name + ".toml"), "time_limit = 1");
    std::filesystem::create_directory(folder / ".old");
    write_file(folder / ".old/junk.toml", "junk");
    CHECK(run_headless(command_prefix, {"levels"}).out.ends_with("mine/a9\nmine/a10\nmine/B\n"));
    CHECK_THAT(run_headless(command_prefix, {"check", folder}).err, has_text("or in 3 files"));
    CHECK_THAT(run_headless(command_prefix, {"check", folder / "empty"}).err,
               has_text("no .toml files"));

    std::filesystem::copy(source_dir() / "assets/ships/raider.toml", folder / "ship.toml");
    for (const ChildCommandLine& args : {ChildCommandLine{"check"},
                                         {"check", "mine/ship"},
                                         {"check", "mine"},
                                         {"check", folder / "empty/.."}}) {
        const ProcessExitAndOutput result = run_headless(command_prefix, args);
        CHECK(result.status == 1);
        CHECK_THAT(result.err, has_text("ship.toml:") && has_text("unknown key"));
    }
}

TEST_CASE("a whole folder of assets is checked against itself") {
    const TempFolder scratch;
    const auto folder = scratch / "assets";
    std::filesystem::copy(source_dir() / "assets", folder,
                          std::filesystem::copy_options::recursive);
    std::filesystem::copy(folder / "brains/raider.toml", folder / "brains/pirate.toml");
    std::string ship = read_file(folder / "ships/raider.toml");
    const std::string brain = "brain = \"raider\"";
    write_file(folder / "ships/raider.toml",
               ship.replace(ship.find(brain), brain.size(), "brain = 'pirate'"));
    CHECK(run_toroids({"check", folder}).status == 0);
    std::filesystem::remove(folder / "brains/pirate.toml");
    CHECK_THAT(run_toroids({"check", folder}).err, has_text("unknown brain 'pirate'"));
}

TEST_CASE("each command's help has examples, and those that need no window work") {
    CHECK(run_toroids({"--version"}).out.starts_with("toroids 0."));
    const TempFolder scratch;
    write_file(scratch / "domain.toml",
               "action = [{ name = 'rearm', needs = ['at_depot'], gives = ['armed'] }]");
    for (const std::string command :
         {"play", "sim", "tournament", "check", "levels", "mods", "new", "plan", "replay"}) {
        const std::string help = run_toroids({command, "--help"}).out;
        REQUIRE_THAT(help, has_text("Examples:") && has_text("  toroids " + command));
        std::istringstream lines(help);
        for (std::string line; std::getline(lines, line);) {
            if (!line.starts_with("  toroids ")) continue;
            std::istringstream args(line.substr(10));
            const ProcessExitAndOutput result =
                run_headless({"-C", scratch / "", program_path()},
                             {std::istream_iterator<std::string>(args), {}});
            CAPTURE(line, result.err);
            CHECK((command == "play" ? result.err.find("no display") != std::string::npos
                                     : result.status == 0));
        }
    }
}

TEST_CASE("a decimal-comma locale changes nothing, and odd names stay text") {
    const TempFolder scratch;
    REQUIRE(
        ChildProcess({"localedef", "-i", "de_DE", "-f", "UTF-8", scratch / "de_DE.UTF-8"}).wait() ==
        0);
    const ChildCommandLine german{"LOCPATH=" + (scratch / "").string(), "LC_ALL=de_DE.UTF-8"};
    REQUIRE(run_headless(german, {"locale", "decimal_point"}).out == ",\n");

    write_file(scratch / "level.toml",
               "time_limit = 1.5\nobjective = 'survive'\nplayer = { at = [10.25, 20.5], team = '%s "
               "{} \"é日' }");
    const ParsedJson line = without_timing(run_headless(
        german, {program_path(), "sim", scratch / "level.toml", "--events", scratch / "log"}));
    CHECK(line["ticks"] == 90);
    CHECK(line["winner"] == "%s {} \"é日");
    CHECK_THAT(read_file(scratch / "log"), has_text("[10.25,20.5]"));
}

TEST_CASE("the event log says what was planned and ordered, and why nothing else was") {
    const TempFolder scratch;
    const auto first_of_each = [&](const std::string& level) {
        REQUIRE(
            run_toroids({"sim", level, "--pilot", "novice", "--events", scratch / "log"}).status ==
            0);
        std::map<std::string, ParsedJson> firsts;
        for (const ParsedJson& line : json_lines(read_file(scratch / "log")))
            firsts.emplace(line.at("type"), line);
        return firsts;
    };
    const ParsedJson plan = first_of_each("trials/sniper").at("plan");
    CHECK(plan.at("ship") == "sniper");
    CHECK(plan.at("goal").is_string());
    CHECK(plan.at("steps").is_array());
    CHECK(plan.at("cost") > 0);
    CHECK(plan.at("other_goals").size() == 5);
    CHECK(plan.at("other_goals").at("survive") == "unwanted (healthy)");

    const auto led = first_of_each("trials/pincer");
    CHECK(led.at("order").at("name") == "pincer");
    CHECK(led.at("order").at("duties").at("hammer").size() == 3);
    CHECK(led.at("bark").at("call_sign").is_string());
    CHECK(led.at("cut_off").at("why") == "interrupted");
    CHECK(led.at("squad_plan").at("other_tasks").at("escort") == "ruled out (not has_ward)");
}

TEST_CASE("turning sound or captions off leaves the hash as it was") {
    const TempFolder scratch;
    const auto with = [&](const std::string& flag) {
        return without_timing(run_toroids({"sim", "trials/relay", "--seconds", "2", "--screenshot",
                                           scratch / (flag + ".png"), flag}));
    };
    const ParsedJson plain = with("--music-volume=3");
    CHECK(with("--no-sound") == plain);
    CHECK(with("--no-captions") == plain);
    CHECK((read_file(scratch / "--no-captions.png") != read_file(scratch / "--no-sound.png")));
    CHECK(run_toroids({"sim", "endless", "--voice-volume", "11"}).status == 2);
}

TEST_CASE("a looping rule is stopped at the firing limit and reported, and play continues") {
    const TempFolder scratch;
    std::filesystem::copy(source_dir() / "assets", scratch / "assets",
                          std::filesystem::copy_options::recursive);
    write_file(scratch / "assets/rulebooks/standing.toml", R"(facts = ["keen"]
[[rule]]
name = "start"
when = "size > 0"
add = "keen"
[[rule]]
name = "ouroboros"
when = "keen"
remove = "keen"
add = "keen")");
    const ProcessExitAndOutput result =
        run_toroids({"sim", "trials/relay", "--seconds", "3", "--assets", scratch / "assets"});
    CHECK(without_timing(result)["ticks"] == 180);
    CHECK_THAT(result.err, has_text("standing.toml:6:1: warning: the rule 'ouroboros' fed itself"));
    CHECK_THAT(result.err, has_text("200 firings"));
    CHECK(std::ranges::count(result.err, '\n') == 1);
}

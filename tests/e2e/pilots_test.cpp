// --pilot with an outside program, and with a brain's file.
#include <set>

#include "support/catch.hpp"
#include "support/command_line.hpp"
#include "support/json_lines.hpp"
#include "support/pilot_script.hpp"

using namespace toroids::test;

namespace {

// A killed process that has yet to be reaped counts as ended.
bool has_process_ended(const std::string& id) {
    const std::string status = read_file("/proc/" + id + "/status");
    return status.empty() || status.find("zombie") != std::string::npos;
}

void check_things_in(const ParsedJson& state) {
    std::set<int> ids;
    for (const char* list : {"rocks", "ships", "shots", "pickups"}) {
        REQUIRE_FALSE(state.at(list).empty());
        for (const ParsedJson& thing : state.at(list)) {
            CHECK(ids.insert(thing.at("id").get<int>()).second);
            CHECK((thing.at("at").size() == 2 && thing.at("velocity").size() == 2));
            CHECK(thing.at("radius") > 0);
        }
    }
}

}  // namespace

TEST_CASE("a program sees the field and no mind, flies the ship, and is not needed by its replay") {
    const TempFolder scratch;
    write_file(scratch / "level.toml", R"(format = 1
        player = { at = [1900, 300], heading = 0 }
        rock = [{ at = [900, 900], velocity = [-30, 0], size = 2 }]
        ship = [{ type = "raider", at = [900, 100] }]
        pickup = [{ type = "rapid", at = [500, 800] }]
        wall = [{ points = [[600, 500], [700, 500]] }]
        rules.upgrades.at_start = 1)");
    const std::string pilot = write_pilot_script(
        scratch, R"(echo '{"turn": 0.5, "thrust": 1, "fire": 1, "pick": 1, "label": "Spin"}')",
        "echo starting >&2");
    const auto play = [&](const std::string& shift) {
        std::filesystem::remove(scratch / "messages");
        return run_toroids({"sim", scratch / "level.toml", "--pilot", pilot, "--seconds", "0.6",
                            "--seed", "7", "--shift", shift, "--record", scratch / "a.replay",
                            "--events", scratch / "log"});
    };
    play("700,-90");
    const std::vector<ParsedJson> shifted = json_lines(read_file(scratch / "messages"));
    const ProcessExitAndOutput result = play("0,0");
    REQUIRE(result.err == "starting\n");
    const std::vector<ParsedJson> messages = json_lines(read_file(scratch / "messages"));
    REQUIRE(messages.size() == 38);
    CHECK(std::equal(messages.begin(), messages.end() - 1, shifted.begin()));

    const ParsedJson& hello = messages.front();
    CHECK((hello["protocol"] == 1 && hello["seed"] == 7 && hello["size"][0] == 1920));
    CHECK((hello["handling"]["turn"] == 250 && hello["weapon"]["speed"] == 860));
    CHECK(hello["terrain"]["walls"][0]["to"] == ParsedJson::array({700, 500}));
    CHECK(messages[1]["self"]["at"] == ParsedJson::array({1900, 300}));
    CHECK(messages[2]["upgrades"][0] == messages[1]["offers"][1]["name"]);
    CHECK(messages[2].contains("weapon"));
    CHECK_FALSE(messages[3].contains("weapon"));
    CHECK(messages[31]["self"]["at"][0] < 100);
    CHECK(messages[31]["self"]["heading"] > 45);
    check_things_in(messages[31]);
    for (std::size_t i = 2; i < 30; ++i)
        CHECK((messages[i]["self"]["cooldowns"]["fire"] == 0) ==
              (messages[i + 1]["shots"].size() > messages[i]["shots"].size()));
    ParsedJson end = messages.back();
    end.erase("type");
    CHECK(end == json_lines(result.out).at(0));

    const std::string log = read_file(scratch / "log");
    CHECK_THAT(log, has_text(R"("from":"None","to":"Spin")"));
    for (const ParsedJson& event : json_lines(log)) {
        if (event["type"] == "state")
            CHECK_THAT(read_file(scratch / "messages"), !has_text(event["to"].dump()));
    }
    std::filesystem::remove(scratch / "pilot.sh");
    CHECK(json_lines(run_toroids({"replay", scratch / "a.replay", "--verify"}).out).at(0)["hash"] ==
          end["hash"]);
}

TEST_CASE("a program that breaks the protocol ends the run, with a message that says how") {
    using ScriptAndMessage = std::pair<std::string, std::string>;
    const auto [on_state, message] = GENERATE(values<ScriptAndMessage>({
        {"exit 3", "exited with status 3"},
        {"kill -s SEGV $$", "exited on signal 11"},
        {"exec sleep 60", "was silent for 0.3 s"},
        {"printf '{}'", "end each answer with a newline"},
        {"exec yes '{}'", "flooded its output with more lines than it was asked for"},
        {"exec cat /dev/zero", "flooded its output with a line over the limit of 1 MiB"},
        {R"(printf 'debug \033[2J\n')", R"(wrote 'debug \u001b[2J', which is not an answer)"},
        {"echo '[1]'", "write a JSON object"},
        {R"sh(echo "{'turn': 1}")sh", "use json.dumps()"},
        {"echo '{'", "must end on the line where it starts"},
        {R"(echo '{"turn": NaN}')", "JSON has no NaN or Infinity"},
        {R"(echo '{"thrust": 1e999}')", "a number in it is too large"},
        {R"(echo '{"fire": "yes"}')", "`fire` must be true or false"},
    }));
    CAPTURE(on_state);
    const TempFolder scratch;
    const bool is_slow = message.starts_with("was silent") || message.starts_with("end each");
    const ProcessExitAndOutput result =
        run_toroids({"sim", "campaign/01", "--pilot", write_pilot_script(scratch, on_state),
                     "--pilot-timeout", is_slow ? "0.3" : "60"});
    CHECK(result.status == 1);
    CHECK(result.out.empty());
    CHECK_THAT(result.err, has_text("the pilot 'exec:sh ") && has_text(message));
}

TEST_CASE("a huge control is clamped, and each small mistake is warned of once") {
    const TempFolder scratch;
    const auto play = [&](const std::string& answer) {
        return run_toroids({"sim", "campaign/01", "--seconds", "0.2", "--runs", "2", "--pilot",
                            write_pilot_script(scratch, "echo '" + answer + "'")});
    };
    const ProcessExitAndOutput huge = play(
        R"({"turn": 1e300, "trust": 1, "pick": 1e300, "draw": [{"type": "line", "to": [1e30, 0]}]})");
    CHECK(json_lines(huge.out).at(1)["hash"] ==
          json_lines(play(R"({"turn": 1})").out).at(1)["hash"]);
    CHECK_THAT(huge.err, has_text("`turn` outside -1 to 1") && has_text("the key 'trust'") &&
                             has_text("`to` takes numbers from"));
    CHECK(std::ranges::count(huge.err, '\n') == 3);
}

TEST_CASE(
    "a program's detached child ends with the run, with its failure, and when the game is killed") {
    using EndingScript = std::pair<std::string, std::string>;
    const auto [ending, on_state] =
        GENERATE(values<EndingScript>({{"end", "echo {}"},
                                       {"failure", "exit 1"},
                                       {"kill", "kill -s KILL $PPID; exec sleep 60"}}));
    CAPTURE(ending);
    const TempFolder scratch;
    const ProcessExitAndOutput result = run_toroids(
        {"sim", "campaign/01", "--seconds", "0.1", "--record", scratch / "a.replay", "--pilot",
         write_pilot_script(scratch, on_state,
                            "setsid sh -c 'printf %s $$ >child; exec sleep 600' &\nuntil [ -s "
                            "child ]; do sleep 0.01; done")});
    CHECK((result.status == 0) == (ending == "end"));
    const std::string child = std::to_string(std::stoi(read_file(scratch / "child")));
    CHECK(eventually([&] { return has_process_ended(child); }));
    if (ending == "failure")
        CHECK(run_toroids({"replay", scratch / "a.replay", "--verify"}).status == 0);
}

TEST_CASE("a program chooses its route in an Expedition, and is greeted before each fight") {
    const TempFolder scratch;
    const std::string pick = GENERATE("0", "1");
    REQUIRE(run_toroids({"sim", "expedition", "--seconds", "0.1", "--events", scratch / "log",
                         "--pilot", write_pilot_script(scratch, "echo '{\"pick\": " + pick + "}'")})
                .status == 0);
    const std::vector<ParsedJson> messages = json_lines(read_file(scratch / "messages"));
    CHECK((messages.at(0)["type"] == "hello" && messages.at(2)["type"] == "hello"));
    CHECK((messages.at(1)["self"].is_null() && messages.at(1)["expedition"]["phase"] == "map"));
    CHECK(json_lines(read_file(scratch / "log")).at(1)["title"] ==
          messages.at(1)["offers"].at(std::stoul(pick))["name"]);
    CHECK(messages.back()["sectors"] == 0);
}

TEST_CASE("each side of a duel is told that the other is hostile") {
    const TempFolder scratch;
    REQUIRE(run_toroids({"sim", "trials/duel", "--seconds", "0.02", "--partner",
                         write_pilot_script(scratch, "echo {}")})
                .status == 0);
    const ParsedJson state = json_lines(read_file(scratch / "messages")).at(1);
    CHECK((state["ships"][0]["seat"] == 1 && state["ships"][0]["hostile"] == true));
    CHECK(state["objective"]["zone"]["closes_in"] == 45);
}

TEST_CASE("a brain's file flies the ship, replaces no other brain, and is kept in the replay") {
    const TempFolder scratch;
    const auto play = [&](const std::string& pilot) {
        return run_toroids({"sim", "trials/hunter", "--seconds", "3", "--pilot", pilot, "--events",
                            scratch / "log", "--record", scratch / "a.replay"});
    };
    play("fsm");
    const std::string expected_log = read_file(scratch / "log");
    write_file(scratch / "hunter.toml",
               "\xef\xbb\xbf"
               "extends = 'fsm'\r\n");
    REQUIRE(play(scratch / "hunter.toml").status == 0);
    CHECK(read_file(scratch / "log") == expected_log);

    write_file(scratch / "hunter.toml",
               "extends = 'fsm'\nstate = [{ name = 'Attack', action = 'stop' }]");
    CHECK_THAT(play(scratch / "hunter.toml").err, has_text("write 'merge_states = true'"));
    write_file(scratch / "hunter.toml", "extends = 'fms'");
    CHECK(run_toroids({"replay", scratch / "a.replay", "--verify"}).status == 0);
    const ProcessExitAndOutput broken = play(scratch / "hunter.toml");
    CHECK(broken.status == 1);
    CHECK_THAT(broken.err, has_text((scratch / "hunter.toml").string() + ":1:11:"));
}

TEST_CASE("a pilot that cannot be found, split or started is named") {
    using PilotMistake = std::tuple<const char*, int, const char*>;
    for (const auto& [pilot, status, message] :
         {PilotMistake{"me.py", 2, "write 'exec:COMMAND'"}, PilotMistake{"exec: ", 2, "no command"},
          PilotMistake{"exec:sh 'a", 2, "is not closed"}, PilotMistake{"me.toml", 1, "me.toml:1:1"},
          PilotMistake{"exec:./absent", 1, "could not be started"}}) {
        const ProcessExitAndOutput result = run_toroids({"sim", "campaign/01", "--pilot", pilot});
        CHECK(result.status == status);
        CHECK_THAT(result.err, has_text(message));
    }
}

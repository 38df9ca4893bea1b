// Outside programs in the window's game, its lab and its replays.
#include <sstream>
#include "cli/hot_reloader.hpp"
#include "client/screens/playback/replay_screen.hpp"
#include "platform/shell.hpp"
#include "support/lab_helpers.hpp"
#include "support/pilot_script.hpp"
#include "view/side_panel.hpp"

using namespace toroids;
using namespace toroids::test;
using Kind = UiInput::Kind;

namespace {

// The label holds the tick that was answered.
constexpr const char* answer_with_tick = R"(tick=${line#*'"tick":'}; tick=${tick%%,*}
    printf '{"turn": 1, "label": "Spin\\nsaw %s", "draw": [{"type": "circle", "radius": 90}]}\n' $tick)";

GameConfig config_with_program(const std::string& pilot) {
    GameConfig config = short_config();
    config.first_level = level_from("objective = 'survive'\nplayer = { at = [900, 500] }");
    config.pilot = ProgramPilot{};
    config.programs[0] = {pilot, platform::split_command(pilot.substr(pilot.find(':') + 1)),
                          std::chrono::seconds(600)};
    config.overlays.shown = true;
    return config;
}

std::string shown_label(const Frame& frame) {
    const auto label =
        std::ranges::find(frame.overlay, ai::DebugShape::Kind::Label, &ai::DebugShape::kind);
    return label != frame.overlay.end() ? label->text : "";
}

bool tick_until(GameClient& client, const std::function<bool()>& done) {
    return eventually([&] {
        client.tick({});
        return done();
    });
}

}  // namespace

TEST_CASE("a command is split as a shell splits it, and nothing is expanded") {
    using Words = std::vector<std::string>;
    CHECK(platform::split_command("  python3\tme.py ") == Words{"python3", "me.py"});
    CHECK(platform::split_command(R"(a\ b 'c "d\' "e \"f\" \g" '' x"y"'z')") ==
          Words{"a b", R"(c "d\)", R"(e "f" \g)", "", "xyz"});
    CHECK(platform::split_command("$HOME ~ *;|") == Words{"$HOME", "~", "*;|"});
    CHECK_THROWS_AS(platform::split_command("a \"b"), std::invalid_argument);
}

TEST_CASE("the game goes on while a program thinks, and the ship holds its last controls") {
    const TempFolder scratch;
    ClientFixture fixture(config_with_program(write_pilot_script(
        scratch,
        std::string("until rm go 2>/dev/null; do sleep 0.01; done\n") + answer_with_tick)));
    const auto label = [&] { return shown_label(fixture.client.session().frame()); };
    fixture.wait(1, {.controls = {.turn = -1}});
    CHECK(fixture.world().now == Ticks{60});
    CHECK(fixture.world().ships.at(0).controls.turn == 0);

    write_file(scratch / "go", "");
    REQUIRE(tick_until(fixture.client, [&] { return label() == "Spin\nsaw 0"; }));
    const Ticks answered = fixture.world().now;
    fixture.wait(1);
    CHECK(fixture.world().ships.at(0).controls.turn == 1);
    CHECK_THAT(fixture.client.take_warnings().back(), has_text("is slow to answer"));
    write_file(scratch / "go", "");
    CHECK(tick_until(fixture.client,
                     [&] { return label() == "Spin\nsaw " + std::to_string(answered.count); }));
    write_file(scratch / "go", "");
}

TEST_CASE("a program that fails is stopped with a notice, and Tab takes the ship") {
    const TempFolder scratch;
    ClientFixture fixture(config_with_program(write_pilot_script(scratch, "exit 4")));
    REQUIRE(tick_until(fixture.client,
                       [&] { return fixture.client.notice().ends_with("exited with status 4."); }));
    fixture.press({Kind::ToggleAutopilot});
    fixture.wait(0.1f, {.controls = {.turn = -1}});
    CHECK(fixture.world().ships.at(0).controls.turn == -1);
}

TEST_CASE("a program's label and shapes are in the lab's past, and in a replay that starts none") {
    const TempFolder scratch;
    std::ostringstream recording;
    GameConfig config = config_with_program(write_pilot_script(scratch, answer_with_tick));
    config.next_recording = [&] { return &recording; };
    Ticks then;
    std::string label_then;
    {
        ClientFixture fixture(config);
        const MatchSession& session = fixture.client.session();
        REQUIRE(tick_until(fixture.client, [&] { return !shown_label(session.frame()).empty(); }));
        then = fixture.world().now;
        label_then = shown_label(session.frame());
        CHECK(side_panel_of(session.match(), session.frame(), {layers::states}, {})
                  ->sections.at(0)
                  .lines.at(1)
                  .starts_with("saw "));
        REQUIRE(
            tick_until(fixture.client, [&] { return shown_label(session.frame()) != label_then; }));
        fixture.wait(0.1f);
        fixture.press({Kind::Lab});
        command_lab(fixture.client, lab_command::SeekTo{then});
        CHECK(shown_label(session.frame()) == label_then);
        const TimelineTrack& track =
            session.history().timeline().tracks().at(*fixture.client.lab_state().selected);
        CHECK(track.bar_at(then)->name == "Spin");

        command_lab(fixture.client, lab_command::ResumeFromHere{});
        CHECK(tick_until(fixture.client, [&] {
            const std::string messages = read_file(scratch / "messages");
            return messages.find("hello") != messages.rfind("hello");
        }));
        fixture.press({Kind::Quit});
    }
    CHECK_THAT(read_file(scratch / "messages"), has_text(R"({"type":"end","seed":)"));
    std::filesystem::remove(scratch / "messages");

    config = short_config();
    config.replay = std::make_shared<const Replay>(parse_replay(recording.str(), "a"));
    ReplayVerifier verifier(*config.replay, ReplayVerifier::ReplayVerifyDepth::All);
    verifier.finish();
    CHECK(verifier.mismatch().value_or("none") == "none");
    ClientFixture fixture(config);
    fixture.client.current<ReplayScreen>()->seek(then);
    const Frame& frame = fixture.client.current<ReplayScreen>()->player().frame();
    CHECK(shown_label(frame) == label_then);
    CHECK((frame.overlay.back().at == frame.ships.at(0).motion.at &&
           frame.overlay.back().span.x == 90));
    fixture.press({Kind::Overlays});
    CHECK(frame.overlay.empty());
    CHECK_FALSE(std::filesystem::exists(scratch / "messages"));
}

TEST_CASE("a program chooses an Expedition's route in the window") {
    const TempFolder scratch;
    const std::size_t pick = GENERATE(0U, 1U);
    GameConfig config = config_with_program(
        write_pilot_script(scratch, "echo '{\"pick\": " + std::to_string(pick) + "}'"));
    config.first_level = nullptr;
    config.first_expedition = {.setup = {.hulls = {"fighter"}}};
    ClientFixture fixture(config);
    const Run& run = fixture.client.expedition().run();
    REQUIRE(tick_until(fixture.client, [&] { return !run.route.empty(); }));
    CHECK(run.route.front() == pick);
}

TEST_CASE("the history drops its oldest shapes at its limit, and keeps every label") {
    const auto annotation = [](const std::string& label) {
        return AnnotationsBySeat{std::make_shared<const PilotAnnotation>(PilotAnnotation{
            {}, label, std::vector<AnnotationShape>(AnnotationHistory::max_shapes / 2)})};
    };
    AnnotationHistory history;
    for (int tick = 0; tick < 3; ++tick)
        history.record({10 * tick}, annotation(std::to_string(tick)));
    CHECK((history.at({9})[0]->label == "0" && history.at({9})[0]->shapes.empty()));
    CHECK_FALSE(history.at({10})[0]->shapes.empty());
    history.erase_from({20});
    history.record({20}, annotation("again"));
    CHECK_FALSE(history.at({19})[0]->shapes.empty());
}

TEST_CASE("a pilot's file is reloaded when it is saved") {
    const TempFolder scratch;
    write_file(scratch / "me.toml", "[[state]]\nname = 'First'\naction = 'stop'");
    const CliOptions options{.subcommand = CliOptions::Subcommand::Play,
                             .level = "campaign/01",
                             .pilot = scratch / "me.toml"};
    ContentLoader loader;
    SaveStore store;
    GameClient client(make_game_config(options, loader, store), store);
    HotReloader reloader(options, loader, store);
    run_client(client, 0.5f);
    write_file(scratch / "me.toml", "[[state]]\nname = 'Second'\naction = 'stop'");
    for (int i = 0; i < 2; ++i) reloader.check_for_changes(client);
    const Match& match = client.session().match();
    const Mind& mind = *match.minds.begin();
    CHECK(match.content->assets.brains[mind.brain].machine->path_name(mind.decision.run.leaf()) ==
          "Second");
    CHECK(match.world.now == Ticks{30});
}

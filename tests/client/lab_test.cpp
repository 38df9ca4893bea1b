// The lab, as the client runs it: rewinding, editing, breakpoints and saved scenes.
#include "client/screens/play/pause_screen.hpp"
#include "support/lab_helpers.hpp"
#include "support/process.hpp"
#include "support/recorded_match.hpp"

using namespace toroids;
using namespace toroids::test;
using Kind = UiInput::Kind;

namespace {

GameConfig config_starting_in(const std::string& level) {
    GameConfig config = short_config();
    config.first_level = shipped_level(level);
    config.seed = 1;
    config.pilot = shipped_assets().brains.find("fsm");
    return config;
}

}  // namespace

TEST_CASE("opening the lab, scrubbing and playing in it leave the hash unchanged") {
    ClientFixture plain(config_starting_in("campaign/07"));
    plain.wait(6);
    ClientFixture fixture(config_starting_in("campaign/07"));
    fixture.wait(3);
    fixture.press({Kind::Lab});
    REQUIRE(fixture.client.current<LabScreen>());
    fixture.wait(1);
    CHECK(fixture.world().now == Ticks{180});

    LabState& state = fixture.client.lab_state();
    state.selected = track_of(fixture.world().ships.back().id);
    state.layers = ai::Layers::all();
    command_lab(fixture.client, lab_command::SeekTo{{120}});
    CHECK_FALSE(fixture.client.session().frame().overlay.empty());
    state.is_paused = false;
    fixture.wait(2);
    command_lab(fixture.client, lab_command::SeekTo{{7}});
    command_lab(fixture.client, lab_command::StepOneTick{});
    CHECK(fixture.world().now == Ticks{8});
    fixture.press({Kind::Lab});
    CHECK(fixture.world().now == Ticks{240});
    fixture.wait(2);
    CHECK(match_hash(fixture.client) == match_hash(plain.client));
}

TEST_CASE("a player can take the controls at an earlier tick, and the run is flagged as assisted") {
    GameConfig config = config_starting_in("endless");
    config.first_level = config.endless;
    ClientFixture fixture(config);
    fixture.wait(10);
    fixture.press({Kind::Lab});
    command_lab(fixture.client, lab_command::SeekTo{{500}});
    command_lab(fixture.client, lab_command::ResumeFromHere{.takes_controls = true});
    const int shots = fixture.world().players[0].shots;
    fixture.wait(0.5f, {.fire = true});
    CHECK(fixture.client.session().history().end() == Ticks{530});
    CHECK_FALSE(fixture.client.session().match().pilots[0]);
    CHECK(fixture.world().players[0].shots > shots);
    fixture.press({Kind::Quit});
    CHECK(fixture.store.scores().tables.at(index_of(HighScoreTable::Endless)).at(0).marks.lab);
}

TEST_CASE("an edit can be undone, and closing the lab returns to the pause screen") {
    ClientFixture fixture(config_starting_in("trials/hunter"));
    fixture.wait(1.5f);
    const std::uint64_t hash = match_hash(fixture.client);
    fixture.press({Kind::Pause, Kind::Lab});
    command_lab(fixture.client, edit::SpawnAt{RockSpawn{}, Point{}});
    CHECK(match_hash(fixture.client) != hash);
    command_lab(fixture.client, lab_command::UndoEdits{});
    CHECK(match_hash(fixture.client) == hash);
    fixture.press({Kind::Lab});
    CHECK(fixture.client.current<PauseScreen>());
}

TEST_CASE("a breakpoint opens the lab on its tick, with its ship selected") {
    ClientFixture fixture(config_starting_in("trials/hunter"));
    fixture.client.lab_state().breakpoints.push_back({TimelineEvent::Kind::Plan, "outwit"});
    fixture.wait(20);
    REQUIRE(fixture.client.current<LabScreen>());
    const TimelineTrack& track = fixture.client.session().history().timeline().tracks().at(
        *fixture.client.lab_state().selected);
    CHECK_THAT(track.name, has_text("hunter"));
    CHECK(track.events.back().at == fixture.world().now);
    CHECK_THAT(fixture.client.lab_state().message.text, has_text("Breakpoint: outwit"));
}

TEST_CASE("a scene is saved as a level, and never over a file") {
    const TempFolder scratch;
    ClientFixture fixture(config_starting_in("trials/hunter"));
    fixture.press({Kind::Lab});
    command_lab(fixture.client, lab_command::SaveSceneAsLevel{scratch / "new/scene.toml"});
    CHECK(TestMatch(read_file(scratch / "new/scene.toml")).world().ships.size() == 3);
    write_file(scratch / "mine.toml", "mine");
    command_lab(fixture.client, lab_command::SaveSceneAsLevel{scratch / "mine.toml"});
    CHECK(fixture.client.lab_state().message.is_error);
    CHECK(read_file(scratch / "mine.toml") == "mine");
}

TEST_CASE("a win that is rewound keeps its score and replay, and all its retries are one run") {
    const TempFolder scratch;
    SaveStore store(scratch / "saves");
    GameClient client(short_config(), store);
    for (const Kind kind : {Kind::Down, Kind::Confirm}) client.handle({kind});
    run_client(client, 1, {.fire = true});
    client.handle({Kind::Lab});
    for (int i = 0; i < 3; ++i) {
        REQUIRE(client.session().time_since_end());
        CHECK(client.notice() == "The level is over: it was cleared.");
        command_lab(client, edit::SpawnAt{RockSpawn{}, Point{}});
        CHECK(client.lab_state().message.is_error);
        command_lab(client, lab_command::RestartLevel{});
        run_client(client, 1, {.fire = true});
    }
    client.handle({Kind::Quit});
    const std::vector<ScoreEntry>& runs =
        store.scores().tables.at(index_of(HighScoreTable::Campaign));
    REQUIRE(runs.size() == 2);
    CHECK(runs[0].marks.lab != runs[1].marks.lab);
    for (const ScoreEntry& each : runs)
        CHECK(replay_verify_error(read_file(store.replays().parts_of(each.id).at(0))) == "none");
}

// The lab, the gallery, replays and hot reloading, as the client runs them.
#include "cli/hot_reloader.hpp"
#include "client/screens/main_menu/scores_screen.hpp"
#include "client/screens/play/debrief_screen.hpp"
#include "client/screens/play/pause_screen.hpp"
#include "client/screens/play/play_screen.hpp"
#include "client/screens/playback/lab_screen.hpp"
#include "client/screens/playback/replay_screen.hpp"
#include "match/state_hash.hpp"
#include "support/catch.hpp"
#include "support/client_fixture.hpp"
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

void command_lab(const GameClient& client, const LabCommand& command) {
    REQUIRE(client.current<LabScreen>());
    client.current<LabScreen>()->execute(command);
}

std::uint64_t match_hash(const GameClient& client) { return hash_of(client.session().match()); }

void run(GameClient& client, float seconds, const Command& command = {}) {
    for (int i = to_ticks(seconds).count; i > 0; --i) client.tick({PlayerInput{command}});
}

// A game that runs on copies of the assets and of one level, which a test may edit.
struct HotReloadFixture {
    static CliOptions options_for(const TempFolder& scratch) {
        std::filesystem::copy(source_dir() / "assets", scratch / "assets",
                              std::filesystem::copy_options::recursive);
        std::filesystem::copy(source_dir() / "levels/trials/hunter.toml", scratch / "level.toml");
        return {.subcommand = CliOptions::Subcommand::Play,
                .level = scratch / "level.toml",
                .seed = 1,
                .pilot = "idle",
                .assets = scratch / "assets"};
    }

    void save(const std::string& file, const std::string& from, const std::string& to) {
        std::string text = read_file(scratch / file);
        write_file(scratch / file, text.replace(text.find(from), from.size(), to));
        reloader.check_for_changes(client);
        reloader.check_for_changes(client);
    }

    bool has_goal(const std::string& name) const {
        const Assets& assets = client.session().match().content->assets;
        const auto& goals =
            assets.brains[*assets.brains.find("hunter")].decision_maker_as<GoapDef>()->domain.goals;
        return std::ranges::count(goals, name, &ai::Goal::name) > 0;
    }

    TempFolder scratch;
    CliOptions options = options_for(scratch);
    ContentLoader loader{options.assets};
    SaveStore store;
    HotReloader reloader{options, loader, store};
    GameClient client{make_game_config(options, loader, store), store};
};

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
    fixture.client.lab_state().breakpoints.push_back({TimelineEvent::Kind::Plan, "kill"});
    fixture.wait(20);
    REQUIRE(fixture.client.current<LabScreen>());
    const TimelineTrack& track = fixture.client.session().history().timeline().tracks().at(
        *fixture.client.lab_state().selected);
    CHECK_THAT(track.name, has_text("hunter"));
    CHECK(track.events.back().at == fixture.world().now);
    CHECK_THAT(fixture.client.lab_state().message.text, has_text("Breakpoint: kill"));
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

TEST_CASE_METHOD(HotReloadFixture,
                 "a saved brain takes effect, and a bad one leaves the last good one") {
    run(client, 2);
    save("assets/brains/hunter.toml", "\"find\"", "\"seek_out\"");
    CHECK(has_goal("seek_out"));
    CHECK(client.session().history().now() == Ticks{120});

    save("assets/brains/hunter.toml", "[\"spotted\"]", "[\"spoted\"]");
    run(client, 9);
    CHECK_THAT(client.notice(), has_text("hunter.toml:") && has_text("spoted"));
    CHECK(has_goal("seek_out"));
    save("assets/brains/hunter.toml", "spoted", "spotted");
    CHECK(client.notice().empty());

    SECTION("resuming from before the reload uses the file as it is now") {
        client.handle({Kind::Lab});
        command_lab(client, lab_command::SeekTo{{60}});
        CHECK_FALSE(has_goal("seek_out"));
        command_lab(client, lab_command::ResumeFromHere{});
        CHECK(has_goal("seek_out"));
    }
    SECTION("saving a file while viewing an earlier tick keeps the later history") {
        const Ticks end = client.session().history().end();
        client.handle({Kind::Lab});
        command_lab(client, lab_command::SeekTo{{60}});
        save("assets/brains/hunter.toml", "seek_out", "look_for");
        client.handle({Kind::Lab});
        CHECK(client.session().history().now() == end);
        run(client, 0.1f);
        CHECK(has_goal("look_for"));
    }
    SECTION("a reloaded level restarts paused if a human is flying") {
        options.pilot.reset();
        save("level.toml", "The Hunter", "Another name");
        CHECK(client.current<PauseScreen>());
    }
    SECTION("a saved bark file takes effect, and a saved level starts again") {
        const SharedLevelContent before = client.session().match().content;
        save("assets/barks/hunter.toml", "format = 1", "format = 1\n");
        CHECK(client.session().match().content != before);
        CHECK(client.session().history().now() > Ticks{120});
        save("level.toml", "The Hunter", "Another name");
        CHECK(client.caption() == "Toroids - Another name");
        CHECK(client.session().history().now() == Ticks{});
    }
}

TEST_CASE("once an asset has been reloaded, later runs are flagged as assisted") {
    const TempFolder scratch;
    CliOptions options = HotReloadFixture::options_for(scratch);
    options.subcommand = CliOptions::Subcommand::Title;
    options.pilot = "fsm";
    ContentLoader loader(options.assets);
    const SaveStore store;
    HotReloader reloader(options, loader, store);
    GameConfig config = make_game_config(options, loader, store);
    config.is_edited = false;  // as if the copies were the assets that ship
    ClientFixture fixture(config);
    write_file(scratch / "assets/rules.toml", read_file(scratch / "assets/rules.toml") + "\n");
    for (int i = 0; i < 2; ++i) reloader.check_for_changes(fixture.client);
    fixture.choose({"ENDLESS", "START"});
    fixture.wait(10);
    fixture.press({Kind::Quit});
    CHECK(fixture.store.scores().tables.at(index_of(HighScoreTable::Endless)).at(0).marks.lab);
}

TEST_CASE_METHOD(HotReloadFixture,
                 "a level that is deleted as it is played says that it cannot be read") {
    std::filesystem::remove(scratch / "level.toml");
    for (int i = 0; i < 2; ++i) reloader.check_for_changes(client);
    CHECK_THAT(client.notice(), has_text("level.toml:1:1: cannot read") && !has_text("choices"));
}

TEST_CASE("the gallery has every trial, explained, and shows each with its overlays") {
    ContentLoader loader;
    const GameConfig config = make_game_config({}, loader, SaveStore());
    ClientFixture fixture(config);
    fixture.choose({"GALLERY"});
    const Menu menu = menu_screen(fixture.client).menu();
    const auto is_trial = [](const LevelFile& level) { return level.name.starts_with("trials/"); };
    REQUIRE(std::ssize(menu.items) - 1 == std::ranges::count_if(loader.levels(), is_trial));
    for (const MenuItem& item : std::span(menu.items).first(menu.items.size() - 1)) {
        CAPTURE(item.label);
        CHECK(std::ranges::count(item.help, '.') == 2);
    }
    for (const SharedLevelContent& trial : config.load_gallery()) {
        CAPTURE(trial->level.name);
        CHECK(trial->level.overlays.any());
    }
    fixture.choose({"The Hunter"});
    fixture.wait(2);
    CHECK_FALSE(fixture.client.session().frame().overlay.empty());
    fixture.press({Kind::Pause});
    fixture.choose({"GALLERY"});
    CHECK(menu_screen(fixture.client).menu().items[menu_screen(fixture.client).selected()].label ==
          "The Hunter");
    CHECK(fixture.client.session().frame().overlay.empty());
}

TEST_CASE(
    "the user's own levels are listed, a bad one with its fault, and reload as they are played") {
    const TempFolder scratch;
    const CliOptions options;
    ContentLoader loader({}, scratch / "data");
    const SaveStore store;
    HotReloader reloader(options, loader, store);
    ClientFixture fixture(make_game_config(options, loader, store));
    fixture.choose({"LEVELS", "YOUR LEVELS"});
    CHECK(menu_screen(fixture.client).menu().texts.at(1).text == scratch / "data/levels");

    const std::string level =
        "name = 'Home'\nplayer = { at = [9, 9] }\nrock = [{ at = [900, 500] }]\n";
    std::filesystem::create_directories(scratch / "data/levels");
    write_file(scratch / "data/levels/bad.toml", "nmae = 'x'");
    write_file(scratch / "data/levels/good.toml", level);
    fixture.choose({"LOOK AGAIN"});
    CHECK(menu_screen(fixture.client)
              .menu()
              .items.at(0)
              .help.starts_with("bad.toml:1:1: unknown key 'nmae'"));
    fixture.choose({"Home"});
    const auto check_for_changes = [&] {
        for (int i = 0; i < 2; ++i) reloader.check_for_changes(fixture.client);
    };
    check_for_changes();
    CHECK(fixture.client.notice().empty());
    REQUIRE(fixture.world().rocks.size() == 1);

    write_file(scratch / "data/levels/good.toml",
               level + "pickup = [{ type = 'shield', at = [500, 500] }]");
    check_for_changes();
    CHECK(fixture.world().pickups.size() == 1);

    // The level file is left broken, and fixed only after the list has been read again.
    write_file(scratch / "data/levels/good.toml", "nmae");
    check_for_changes();
    CHECK_THAT(fixture.client.notice(), has_text("good.toml:1"));
    if (fixture.client.current<PlayScreen>()) fixture.press({Kind::Pause});
    fixture.choose({"TITLE SCREEN"});
    check_for_changes();
    CHECK_THAT(fixture.client.notice(), !has_text("good.toml"));
    write_file(scratch / "data/levels/good.toml", level);
    fixture.choose({"LEVELS", "YOUR LEVELS"});
    write_file(scratch / "data/levels/good.toml",
               level + "ship = [{ type = 'raider', at = [500, 500] }]");
    fixture.choose({"Home"});
    check_for_changes();
    CHECK(fixture.world().ships.size() == 2);

    // Reloading the user's levels does not flag a later scored run as assisted.
    if (fixture.client.current<PlayScreen>()) fixture.press({Kind::Pause});
    fixture.choose({"TITLE SCREEN", "ENDLESS", "START"});
    fixture.press({Kind::Autopilot});
    fixture.wait(10);
    fixture.client.handle({Kind::Quit});
    CHECK_FALSE(
        fixture.store.scores().tables.at(index_of(HighScoreTable::Endless)).at(0).marks.lab);
}

TEST_CASE("a high score and the last game can be watched, and the lab opens in them") {
    const TempFolder scratch;
    std::uint64_t hash = 0;
    {
        SaveStore store(scratch / "saves");
        GameClient client(short_config(), store);
        client.handle({Kind::Confirm});
        run(client, 1, {.fire = true});
        hash = match_hash(client);
        run(client, 4);
        REQUIRE(client.current<DebriefScreen>());
    }
    SaveStore store(scratch / "saves");
    GameClient client(short_config(), store);
    for (const std::string label : {"HIGH SCORES", GENERATE("1", "LAST GAME")}) {
        navigate_to(client, label, [&](Kind kind) { client.handle({kind}); });
        client.handle({Kind::Confirm});
    }
    REQUIRE(client.caption() == "Toroids - Easy (replay)");
    client.handle({Kind::Right});
    CHECK(client.current<ReplayScreen>()->player().is_at_end());
    client.handle({Kind::Character, '0'});
    run(client, 1);
    client.handle({Kind::Lab});
    run(client, 0.1f);
    REQUIRE(client.current<LabScreen>());
    CHECK(match_hash(client) == hash);
    client.handle({Kind::Lab});
    client.handle({Kind::Pause});
    CHECK(client.current<ScoresScreen>());
}

TEST_CASE("a replay that the simulation no longer matches says so, and plays its frames") {
    RecordedMatch recording(make_replay_header(shipped_level("trials/hunter"), 1));
    recording.run(3);
    Replay replay = parse_replay(recording.recorder.file_bytes(), "old");
    write_header(replay.header_bytes = "",
                 make_replay_header(with_edited_file(
                     *recording.match().content, "ships/player.toml", "health = 3", "health = 4")));
    GameConfig config = short_config();
    config.replay = std::make_shared<const Replay>(replay);
    ClientFixture fixture(config);
    fixture.press({Kind::Lab});
    fixture.wait(4);
    CHECK(fixture.client.current<ReplayScreen>());
    CHECK_THAT(fixture.client.notice(), has_text("the lab cannot open"));
    CHECK(fixture.client.current<ReplayScreen>()->player().frame().now == Ticks{180});
}

TEST_CASE("a run's replays are deleted when it leaves the top ten") {
    const TempFolder scratch;
    SaveStore store(scratch / "saves");
    for (std::uint64_t id = 1; id <= 11; ++id) {
        const ScoreEntry run{.id = id, .score = static_cast<std::int64_t>(id)};
        store.add_run(HighScoreTable::Campaign, run);
        store.add_replays(run, {{1, "first"}, {2, "second"}});
    }
    const SaveStore later(scratch / "saves");
    CHECK(later.replays().parts_of(1).empty());
    CHECK(read_file(later.replays().parts_of(2).at(1)) == "second");
}

TEST_CASE("a run that reaches the top ten late has the replays of its early levels") {
    const TempFolder scratch;
    SaveStore store(scratch / "saves");
    GameConfig config = short_config();
    config.campaign[1].level = level_from(config.campaign[0].level->source.text);
    RunTracker runs(config, store);
    const auto win = [&](std::size_t index) {
        runs.start(config.campaign[index].level, index > 0);
        while (!runs.session().time_since_end()) runs.tick(std::array{Command{.fire = true}}, {});
        runs.save_replay();
    };
    win(0);
    const std::int64_t one_level = runs.run().score;
    for (std::uint64_t id = 1; id <= 10; ++id)
        store.add_run(HighScoreTable::Campaign, {.id = id, .score = one_level + 1});
    win(0);
    CHECK(store.replays().parts_of(runs.run().id).empty());
    win(1);
    CHECK(store.replays().parts_of(runs.run().id).size() == 2);
}

TEST_CASE("a win that is rewound keeps its score and replay, and all its retries are one run") {
    const TempFolder scratch;
    SaveStore store(scratch / "saves");
    GameClient client(short_config(), store);
    client.handle({Kind::Confirm});
    run(client, 1, {.fire = true});
    client.handle({Kind::Lab});
    for (int i = 0; i < 3; ++i) {
        REQUIRE(client.session().time_since_end());
        CHECK(client.notice() == "The level is over: it was cleared.");
        command_lab(client, edit::SpawnAt{RockSpawn{}, Point{}});
        CHECK(client.lab_state().message.is_error);
        command_lab(client, lab_command::RestartLevel{});
        run(client, 1, {.fire = true});
    }
    client.handle({Kind::Quit});
    const std::vector<ScoreEntry>& runs =
        store.scores().tables.at(index_of(HighScoreTable::Campaign));
    REQUIRE(runs.size() == 2);
    CHECK(runs[0].marks.lab != runs[1].marks.lab);
    for (const ScoreEntry& each : runs)
        CHECK(replay_verify_error(read_file(store.replays().parts_of(each.id).at(0))) == "none");
}

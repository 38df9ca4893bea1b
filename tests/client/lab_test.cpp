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

GameConfig straight_into(const std::string& level) {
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

std::uint64_t hash_in(const GameClient& client) { return hash_of(client.session().match()); }

void run(GameClient& client, float seconds, const Command& command = {}) {
    for (int i = to_ticks(seconds).count; i > 0; --i) client.tick({PlayerInput{command}});
}

// A game that runs on copies of the assets and of one level, which a test may edit.
struct Author {
    static CliOptions options_for(const TempFolder& scratch) {
        std::filesystem::copy(source_dir() / "assets", scratch / "assets",
                              std::filesystem::copy_options::recursive);
        std::filesystem::copy(source_dir() / "levels/trials/hunter.toml", scratch / "level.toml");
        return {.verb = CliOptions::Subcommand::Play,
                .level = scratch / "level.toml",
                .seed = 1,
                .pilot = "idle",
                .assets = scratch / "assets"};
    }

    void save(const std::string& file, const std::string& from, const std::string& to) {
        std::string text = read_file(scratch / file);
        write_file(scratch / file, text.replace(text.find(from), from.size(), to));
        workshop.look(client);
        workshop.look(client);
    }

    bool has_goal(const std::string& name) const {
        const Assets& assets = client.session().match().content->assets;
        const auto& goals =
            assets.brains[*assets.brains.find("hunter")].decider_as<GoapDef>()->agenda.goals;
        return std::ranges::count(goals, name, &ai::Goal::name) > 0;
    }

    TempFolder scratch;
    CliOptions options = options_for(scratch);
    ContentLoader library{options.assets};
    SaveStore store;
    HotReloader workshop{options, library, store};
    GameClient client{programme_for(options, library, store), store};
};

}  // namespace

TEST_CASE("opening the lab, scrubbing and playing in it leave the hash unchanged") {
    ClientFixture plain(straight_into("campaign/07"));
    plain.wait(6);
    ClientFixture visit(straight_into("campaign/07"));
    visit.wait(3);
    visit.press({Kind::Lab});
    REQUIRE(visit.client.current<LabScreen>());
    visit.wait(1);
    CHECK(visit.world().now == Ticks{180});

    LabState& state = visit.client.lab_state();
    state.selected = track_of(visit.world().ships.back().id);
    state.layers = ai::Layers::all();
    command_lab(visit.client, lab_command::SeekTo{{120}});
    CHECK_FALSE(visit.client.session().frame().overlay.empty());
    state.is_paused = false;
    visit.wait(2);
    command_lab(visit.client, lab_command::SeekTo{{7}});
    command_lab(visit.client, lab_command::StepOneTick{});
    CHECK(visit.world().now == Ticks{8});
    visit.press({Kind::Lab});
    CHECK(visit.world().now == Ticks{240});
    visit.wait(2);
    CHECK(hash_in(visit.client) == hash_in(plain.client));
}

TEST_CASE("a player can take the controls at an earlier tick, and the run is flagged as assisted") {
    GameConfig config = straight_into("endless");
    config.first_level = config.endless;
    ClientFixture visit(config);
    visit.wait(10);
    visit.press({Kind::Lab});
    command_lab(visit.client, lab_command::SeekTo{{500}});
    command_lab(visit.client, lab_command::ResumeFromHere{.takes_controls = true});
    const int shots = visit.world().players[0].shots;
    visit.wait(0.5f, {.fire = true});
    CHECK(visit.client.session().history().end() == Ticks{530});
    CHECK_FALSE(visit.client.session().match().pilots[0]);
    CHECK(visit.world().players[0].shots > shots);
    visit.press({Kind::Quit});
    CHECK(visit.store.scores().tables.at(index_of(GameMode::Endless)).at(0).marks.lab);
}

TEST_CASE("an edit can be undone, and closing the lab returns to the pause screen") {
    ClientFixture visit(straight_into("trials/hunter"));
    visit.wait(1.5f);
    const std::uint64_t hash = hash_in(visit.client);
    visit.press({Kind::Pause, Kind::Lab});
    command_lab(visit.client, edit::SpawnAt{RockSpawn{}, Point{}});
    CHECK(hash_in(visit.client) != hash);
    command_lab(visit.client, lab_command::UndoEdits{});
    CHECK(hash_in(visit.client) == hash);
    visit.press({Kind::Lab});
    CHECK(visit.client.current<PauseScreen>());
}

TEST_CASE("a breakpoint opens the lab on its tick, with its ship selected") {
    ClientFixture visit(straight_into("trials/hunter"));
    visit.client.lab_state().breakpoints.push_back({TimelineEvent::Kind::Plan, "kill"});
    visit.wait(20);
    REQUIRE(visit.client.current<LabScreen>());
    const TimelineTrack& track =
        visit.client.session().history().timeline().tracks().at(*visit.client.lab_state().selected);
    CHECK_THAT(track.name, has_text("hunter"));
    CHECK(track.happenings.back().at == visit.world().now);
    CHECK_THAT(visit.client.lab_state().message.text, has_text("Breakpoint: kill"));
}

TEST_CASE("a scene is saved as a level, and never over a file") {
    const TempFolder scratch;
    ClientFixture visit(straight_into("trials/hunter"));
    visit.press({Kind::Lab});
    command_lab(visit.client, lab_command::SaveScene{scratch / "new/scene.toml"});
    CHECK(TestMatch(read_file(scratch / "new/scene.toml")).world().ships.size() == 3);
    write_file(scratch / "mine.toml", "mine");
    command_lab(visit.client, lab_command::SaveScene{scratch / "mine.toml"});
    CHECK(visit.client.lab_state().message.is_error);
    CHECK(read_file(scratch / "mine.toml") == "mine");
}

TEST_CASE_METHOD(Author, "a saved brain takes effect, and a bad one leaves the last good one") {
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
        const LevelRef before = client.session().match().content;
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
    CliOptions options = Author::options_for(scratch);
    options.verb = CliOptions::Subcommand::Title;
    options.pilot = "fsm";
    ContentLoader library(options.assets);
    const SaveStore store;
    HotReloader workshop(options, library, store);
    GameConfig config = programme_for(options, library, store);
    config.is_edited = false;  // as if the copies were the assets that ship
    ClientFixture visit(config);
    write_file(scratch / "assets/rules.toml", read_file(scratch / "assets/rules.toml") + "\n");
    for (int i = 0; i < 2; ++i) workshop.look(visit.client);
    visit.choose({"ENDLESS", "START"});
    visit.wait(10);
    visit.press({Kind::Quit});
    CHECK(visit.store.scores().tables.at(index_of(GameMode::Endless)).at(0).marks.lab);
}

TEST_CASE_METHOD(Author, "a level that is deleted as it is played says that it cannot be read") {
    std::filesystem::remove(scratch / "level.toml");
    for (int i = 0; i < 2; ++i) workshop.look(client);
    CHECK_THAT(client.notice(), has_text("level.toml:1:1: cannot read") && !has_text("choices"));
}

TEST_CASE("the gallery has every trial, explained, and shows each with its overlays") {
    ContentLoader library;
    const GameConfig config = programme_for({}, library, SaveStore());
    ClientFixture visit(config);
    visit.choose({"GALLERY"});
    const Menu menu = menu_screen(visit.client).menu();
    const auto is_trial = [](const LevelFile& level) { return level.name.starts_with("trials/"); };
    REQUIRE(std::ssize(menu.items) - 1 == std::ranges::count_if(library.levels(), is_trial));
    for (const MenuItem& item : std::span(menu.items).first(menu.items.size() - 1)) {
        CAPTURE(item.label);
        CHECK(std::ranges::count(item.help, '.') == 2);
    }
    for (const LevelRef& trial : config.load_gallery()) {
        CAPTURE(trial->level.name);
        CHECK(trial->level.overlays.any());
    }
    visit.choose({"The Hunter"});
    visit.wait(2);
    CHECK_FALSE(visit.client.session().frame().overlay.empty());
    visit.press({Kind::Pause});
    visit.choose({"GALLERY"});
    CHECK(menu_screen(visit.client).menu().items[menu_screen(visit.client).selected()].label ==
          "The Hunter");
    CHECK(visit.client.session().frame().overlay.empty());
}

TEST_CASE(
    "the user's own levels are listed, a bad one with its fault, and reload as they are played") {
    const TempFolder scratch;
    const CliOptions options;
    ContentLoader library({}, scratch / "data");
    const SaveStore store;
    HotReloader workshop(options, library, store);
    ClientFixture visit(programme_for(options, library, store));
    visit.choose({"LEVELS", "YOUR LEVELS"});
    CHECK(menu_screen(visit.client).menu().texts.at(1).text == scratch / "data/levels");

    const std::string level =
        "name = 'Home'\nplayer = { at = [9, 9] }\nrock = [{ at = [900, 500] }]\n";
    std::filesystem::create_directories(scratch / "data/levels");
    write_file(scratch / "data/levels/bad.toml", "nmae = 'x'");
    write_file(scratch / "data/levels/good.toml", level);
    visit.choose({"LOOK AGAIN"});
    CHECK(menu_screen(visit.client)
              .menu()
              .items.at(0)
              .help.starts_with("bad.toml:1:1: unknown key 'nmae'"));
    visit.choose({"Home"});
    const auto look = [&] {
        for (int i = 0; i < 2; ++i) workshop.look(visit.client);
    };
    look();
    CHECK(visit.client.notice().empty());
    REQUIRE(visit.world().rocks.size() == 1);

    write_file(scratch / "data/levels/good.toml",
               level + "pickup = [{ type = 'shield', at = [500, 500] }]");
    look();
    CHECK(visit.world().pickups.size() == 1);

    // The level file is left broken, and fixed only after the list has been read again.
    write_file(scratch / "data/levels/good.toml", "nmae");
    look();
    CHECK_THAT(visit.client.notice(), has_text("good.toml:1"));
    if (visit.client.current<PlayScreen>()) visit.press({Kind::Pause});
    visit.choose({"TITLE SCREEN"});
    look();
    CHECK_THAT(visit.client.notice(), !has_text("good.toml"));
    write_file(scratch / "data/levels/good.toml", level);
    visit.choose({"LEVELS", "YOUR LEVELS"});
    write_file(scratch / "data/levels/good.toml",
               level + "ship = [{ type = 'raider', at = [500, 500] }]");
    visit.choose({"Home"});
    look();
    CHECK(visit.world().ships.size() == 2);

    // Reloading the user's levels does not flag a later scored run as assisted.
    if (visit.client.current<PlayScreen>()) visit.press({Kind::Pause});
    visit.choose({"TITLE SCREEN", "ENDLESS", "START"});
    visit.press({Kind::Autopilot});
    visit.wait(10);
    visit.client.handle({Kind::Quit});
    CHECK_FALSE(visit.store.scores().tables.at(index_of(GameMode::Endless)).at(0).marks.lab);
}

TEST_CASE("a high score and the last game can be watched, and the lab opens in them") {
    const TempFolder scratch;
    std::uint64_t hash = 0;
    {
        SaveStore store(scratch / "saves");
        GameClient client(short_config(), store);
        client.handle({Kind::Confirm});
        run(client, 1, {.fire = true});
        hash = hash_in(client);
        run(client, 4);
        REQUIRE(client.current<DebriefScreen>());
    }
    SaveStore store(scratch / "saves");
    GameClient client(short_config(), store);
    for (const std::string label : {"HIGH SCORES", GENERATE("1", "LAST GAME")}) {
        steer_to(client, label, [&](Kind kind) { client.handle({kind}); });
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
    CHECK(hash_in(client) == hash);
    client.handle({Kind::Lab});
    client.handle({Kind::Pause});
    CHECK(client.current<ScoresScreen>());
}

TEST_CASE("a replay that the simulation no longer matches says so, and plays its frames") {
    RecordedMatch take(opening_of(shipped_level("trials/hunter"), 1));
    take.run(3);
    Replay replay = parse_replay(take.recorder.file(), "old");
    put_opening(replay.opening = "",
                opening_of(with_edited_file(*take.match().content, "ships/player.toml",
                                            "health = 3", "health = 4")));
    GameConfig config = short_config();
    config.replay = std::make_shared<const Replay>(replay);
    ClientFixture visit(config);
    visit.press({Kind::Lab});
    visit.wait(4);
    CHECK(visit.client.current<ReplayScreen>());
    CHECK_THAT(visit.client.notice(), has_text("the lab cannot open"));
    CHECK(visit.client.current<ReplayScreen>()->player().frame().now == Ticks{180});
}

TEST_CASE("a run's replays are deleted when it leaves the top ten") {
    const TempFolder scratch;
    SaveStore store(scratch / "saves");
    for (std::uint64_t id = 1; id <= 11; ++id) {
        const ScoreEntry run{.id = id, .score = static_cast<std::int64_t>(id)};
        store.add_run(GameMode::Campaign, run);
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
        store.add_run(GameMode::Campaign, {.id = id, .score = one_level + 1});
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
    const std::vector<ScoreEntry>& runs = store.scores().tables.at(index_of(GameMode::Campaign));
    REQUIRE(runs.size() == 2);
    CHECK(runs[0].marks.lab != runs[1].marks.lab);
    for (const ScoreEntry& each : runs)
        CHECK(fault_in(read_file(store.replays().parts_of(each.id).at(0))) == "none");
}

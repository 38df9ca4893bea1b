// Hot reloading of assets and levels, the user's own levels included.
#include "cli/hot_reloader.hpp"
#include "client/screens/play/pause_screen.hpp"
#include "client/screens/play/play_screen.hpp"
#include "support/lab_helpers.hpp"
#include "support/process.hpp"

using namespace toroids;
using namespace toroids::test;
using Kind = UiInput::Kind;

namespace {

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
        const auto goals = assets.brains[*assets.brains.find("hunter")]
                               .decision_maker_as<GoapDef>()
                               ->domain.goals();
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

TEST_CASE_METHOD(HotReloadFixture,
                 "a saved brain takes effect, and a bad one leaves the last good one") {
    run_client(client, 2);
    save("assets/brains/hunter.toml", "\"find\"", "\"seek_out\"");
    CHECK(has_goal("seek_out"));
    CHECK(client.session().history().now() == Ticks{120});

    save("assets/brains/hunter.toml", "[\"spotted\"]", "[\"spoted\"]");
    run_client(client, 9);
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
        run_client(client, 0.1f);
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
    fixture.press({Kind::ToggleAutopilot});
    fixture.wait(10);
    fixture.client.handle({Kind::Quit});
    CHECK_FALSE(
        fixture.store.scores().tables.at(index_of(HighScoreTable::Endless)).at(0).marks.lab);
}

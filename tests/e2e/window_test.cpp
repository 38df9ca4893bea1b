// Playing the game in the real window, with key presses sent by xdotool.
#include <csignal>
#include <regex>

#include "client/saves/save_store.hpp"
#include "replay/replay.hpp"
#include "support/test_match.hpp"
#include "support/window_fixture.hpp"

using namespace toroids::test;

TEST_CASE_METHOD(WindowFixture,
                 "fly across an edge, shoot a rock, toggle the overlays, pause and quit") {
    // The pickup can be reached only through the seam, and the rock is out of range until then.
    write_file(scratch / "level.toml", R"(name = "Test"
        objective = "survive"
        time_limit = 3600
        player = { at = [1700, 300] }
        pickup = [{ type = "rapid", at = [100, 300] }]
        rock = [{ at = [900, 300], size = 2 }]
        rules = { ships.player.handling = { top_speed = 200, drag = 1 }, rocks.drop_chance = 0 })");
    start("disk", {"play", scratch / "level.toml"});
    REQUIRE(title_becomes("Toroids - Test"));

    display.xdotool({"keydown", "Up"});
    REQUIRE(eventually([&] { return !events("pickup").empty(); }));
    display.xdotool({"keyup", "Up", "keydown", "space"});
    REQUIRE(eventually([&] { return !events("destroyed").empty(); }));
    display.xdotool({"keyup", "space"});
    CHECK(events("fire").at(0)["at"][0] < 900);
    CHECK(events("destroyed").at(0)["by"] == "shot");

    CHECK_FALSE(shows_steering());
    press("F1");
    press("3");
    CHECK(eventually([&] { return shows_steering(); }));
    press("3");
    CHECK(eventually([&] { return !shows_steering(); }));
    press("F1");

    press("Escape");
    REQUIRE(title_becomes("Toroids - Test (paused)"));
    const std::size_t shots = events("fire").size();
    press("space");
    CHECK(eventually([&] { return audio_peak() > 2000; }));
    quit_from_pause_menu();
    CHECK(events("fire").size() == shots);
}

TEST_CASE_METHOD(WindowFixture,
                 "with no audio device the game says so once, and plays from its title screen") {
    start("no-such-driver", {});
    REQUIRE(title_becomes("Toroids"));
    press_all({"Down", "Return"});
    REQUIRE(title_becomes("Toroids - Loose Gravel"));
    press("Tab");
    CHECK(eventually([&] { return !events("destroyed").empty(); }));

    display.xdotool({"windowsize", window, "700", "700"});
    CHECK(eventually([&] {
        return count_pixels(110, 145, is_lit) == 0 && count_pixels(150, 220, is_lit) > 100;
    }));

    display.xdotool({"windowunmap", "--sync", window});  // unmapping takes the focus away
    REQUIRE(title_becomes("Toroids - Loose Gravel (paused)"));
    display.xdotool({"windowmap", "--sync", window, "windowfocus", "--sync", window});
    quit_from_pause_menu();
    const std::string err = game->err();
    CHECK_THAT(err, has_text("playing without sound"));
    CHECK(err.find("without sound") == err.rfind("without sound"));
}

TEST_CASE_METHOD(WindowFixture,
                 "pick an upgrade, finish a level, rebind a key, quit, and find it all kept") {
    // The fifth level opens with a choice, and is the shortest.
    std::filesystem::create_directory(scratch / "toroids");
    write_file(scratch / "toroids/settings.toml",
               "format = 1\ndifficulty = 'easy'\nspeed = '125%'\n[end]\n");
    write_file(scratch / "toroids/progress.toml", R"(format = 1
        cleared = [{ level = "campaign/01", score = 1 }, { level = "campaign/02", score = 1 },
                   { level = "campaign/03", score = 1 }, { level = "campaign/04", score = 1 }]
        [end])");
    start("dummy", {});
    press_all({"Down", "Return"});
    REQUIRE(title_becomes("Toroids - The Open Door (upgrade)"));
    press_until_title_changes("1");
    REQUIRE(eventually([&] { return !events("upgrade").empty(); }));
    CHECK(events("upgrade")[0]["name"] == events("offer").at(0)["upgrades"][0]);

    // The autopilot flies the level, at eight times the speed in the lab.
    press_all({"Tab", "F2"});
    REQUIRE(title_becomes("Toroids - The Open Door (lab)"));
    press_all({"Page_Up", "Page_Up", "Page_Up", "F5"});
    bool is_over = false;
    for (int minutes = 0; minutes < 10 && !is_over; ++minutes)
        is_over = eventually([&] {
            std::this_thread::sleep_for(std::chrono::milliseconds(250));
            return !events("end").empty();
        });
    press("F2");
    REQUIRE(title_becomes("Toroids - The Open Door (debrief)"));
    REQUIRE(events("end").at(0)["outcome"] == "cleared");

    // Go to the title, the options, their second tab and the keys, then rebind Fire's first key.
    press_all({"Escape", "Escape", "Left", "Return", "Right", "Up", "Up", "Return"});
    REQUIRE(title_becomes("Toroids (keys)"));
    press_all({"Down", "Down", "Down", "Down", "Down", "Return", "f"});
    press_all({"Escape", "Escape", "Escape", "Return"});
    REQUIRE(game->wait() == 0);
    CHECK(game->err().empty());

    std::filesystem::remove(scratch / "log");
    start("dummy", {});
    press_all({"Down", "Return"});
    REQUIRE(title_becomes("Toroids - Big Game (upgrade)"));
    press_until_title_changes("Return");
    const auto has_fired = [&] {
        return std::ranges::any_of(events("fire"),
                                   [](const ParsedJson& shot) { return shot["ship"] == "player"; });
    };
    press_all({"space", "h"});
    REQUIRE(eventually([&] { return !events("hyperspace").empty(); }));
    CHECK_FALSE(has_fired());
    press("f");
    CHECK(eventually(has_fired));
}

TEST_CASE_METHOD(WindowFixture, "an Expedition that is killed in a sector resumes with its build") {
    // Every region opens with an event that gives an upgrade, so no fight has to be won first.
    std::filesystem::create_directories(scratch / "assets/expedition");
    write_file(scratch / "assets/expedition/regions.toml",
               std::regex_replace(read_file(source_dir() / "assets/expedition/regions.toml"),
                                  std::regex(R"(\ncolumns = \[\n(.+,\n)+\])"),
                                  "\ncolumns = [['event', 'event'], ['battle']]"));
    write_file(scratch / "assets/expedition/events.toml", R"(format = 1
        event = [{ name = "gift", title = "Gift", text = "Take it.", option = [{ label = "Yes", offer = "gun" }] }])");
    start("dummy", {"--assets", scratch / "assets"});
    press_all({"Return", "Return"});
    REQUIRE(title_becomes("Toroids - Expedition (map)"));
    press("Down");
    // This takes the lower sector, the event's option and an upgrade, and then enters the battle.
    REQUIRE(eventually([&] {
        press("Return");
        return events("sector").size() == 2 && title().find("Expedition") == std::string::npos;
    }));
    const std::string sector = title();
    CHECK(events("start").size() == 1);
    REQUIRE(kill(std::stoi(display.xdotool({"getwindowpid", window})), SIGKILL) == 0);
    CHECK(game->wait() == -1);

    const toroids::Run run = [&] {
        const toroids::SaveStore store(scratch / "toroids");
        REQUIRE(store.expedition());
        return store.expedition()->run;
    }();
    CHECK(run.route == std::vector<std::size_t>{1, 0});
    const toroids::UpgradeDefs& upgrades = shipped_assets().upgrades;
    const std::vector<std::string>& build = run.seats.at(0).upgrades;
    REQUIRE_FALSE(build.empty());
    CHECK(upgrades[*upgrades.find(build.back())].family == toroids::UpgradeFamily::Gun);

    std::filesystem::remove(scratch / "log");
    start("dummy",
          {"play", "expedition", "--assets", scratch / "assets", "--record", scratch / "replay"});
    REQUIRE(title_becomes(sector + " (paused)"));
    press("Return");
    REQUIRE(title_becomes(sector));
    CHECK(events("sector").at(0)["name"] == "battle");
    press("Escape");
    REQUIRE(title_becomes(sector + " (paused)"));
    quit_from_pause_menu();
    CHECK(game->err().empty());
    CHECK_THAT(toroids::read_replay(scratch / "replay").header_bytes,
               has_text("upgrades = " + toroids::toml_list(build)));
}

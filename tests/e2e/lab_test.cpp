// The lab and replays, in the real window. Screen positions assume 1280 by 720 pixels.
#include "support/test_match.hpp"
#include "support/window_fixture.hpp"

using namespace toroids::test;

namespace {

struct LabWindowFixture : WindowFixture {
    void click(int x, int y) const {
        display.xdotool({"mousemove", std::to_string(x), std::to_string(y), "sleep", "0.4", "click",
                         "1", "sleep", "0.4"});
    }

    bool has_planned(const std::string& goal) const {
        return std::ranges::any_of(events("plan"),
                                   [&](const ParsedJson& plan) { return plan["goal"] == goal; });
    }

    static bool is_gold(int red, int green, int blue) {
        return red > 200 && green > 160 && blue < 130;
    }
};

}  // namespace

TEST_CASE_METHOD(LabWindowFixture,
                 "select a Hunter, rewind, change a fact, resume, and get another plan") {
    start("dummy",
          {"play", "trials/hunter", "--pilot", "idle", "--record", scratch / "run.replay"});
    REQUIRE(eventually([&] { return events("plan").size() >= 3; }));
    press("F2");
    REQUIRE(title_becomes("Toroids - The Hunter (lab)"));
    const int reached = events("plan").back()["tick"];
    CHECK_FALSE(has_planned("survive"));

    // A slow machine may miss a click, so the whole sequence is retried.
    REQUIRE(eventually([&] {
        click(190, 600);  // early in the Hunter's track
        click(998, 58);   // the Facts tab
        click(1100, 81);  // the "Find a fact" field
        display.xdotool({"keydown", "ctrl", "sleep", "0.3", "key", "a", "sleep", "0.3", "keyup",
                         "ctrl", "sleep", "0.3", "type", "healthy"});
        click(1086, 104);  // the fact's checkbox
        return !events("edit").empty();
    }));
    const ParsedJson edit = events("edit").front();
    CHECK_THAT(edit["what"].get<std::string>(), has_text("(hunter): healthy is pinned false"));
    CHECK(events("rewind").at(0)["tick"] == edit["tick"]);
    CHECK(edit["tick"] < reached);
    press("F5");
    CHECK(eventually([&] { return has_planned("survive"); }));

    press_all({"F2", "Escape"});
    REQUIRE(title_becomes("Toroids - The Hunter (paused)"));
    quit_from_pause_menu();
    CHECK(ChildProcess({program_path(), "replay", scratch / "run.replay", "--verify"}).wait() == 0);

    game.emplace(ChildCommandLine{"DISPLAY=" + display.name(), "SDL_VIDEODRIVER=x11",
                                  "SDL_AUDIODRIVER=dummy", program_path(), "replay",
                                  scratch / "run.replay"});
    find_window();
    CHECK(title_becomes("Toroids - The Hunter (replay)"));
    press("F2");
    CHECK(title_becomes("Toroids - The Hunter (lab)"));
}

TEST_CASE_METHOD(LabWindowFixture,
                 "a valid edit to a brain file is reloaded, and an invalid one shows an error") {
    std::filesystem::copy(source_dir() / "assets", scratch / "assets",
                          std::filesystem::copy_options::recursive);
    write_file(scratch / "level.toml",
               "player = { at = [600, 500], lives = 9 }\nrules.ships.player.hull.health = 99\n"
               "ship = [{ type = 'hunter', at = [1100, 500], heading = 180 }]");
    const auto change = [&](const std::string& from, const std::string& to) {
        std::string brain = read_file(scratch / "assets/brains/hunter.toml");
        write_file(scratch / "assets/brains/hunter.toml",
                   brain.replace(brain.find(from), from.size(), to));
    };
    const auto shows_error = [&] { return count_pixels(670, 720, is_gold) > 1500; };
    start("dummy", {"play", scratch / "level.toml", "--assets", scratch / "assets", "--pilot",
                    "idle", "--no-captions"});
    REQUIRE(eventually([&] { return has_planned("kill"); }));

    change("\"kill\"", "\"slay\"");
    REQUIRE(eventually([&] { return has_planned("slay"); }));
    CHECK(events("edit").at(0)["what"] == "reloaded brains/hunter.toml");
    CHECK_FALSE(shows_error());

    change("[\"spotted\"]", "[\"spoted\"]");
    REQUIRE(eventually(
        [&] { return game->err().find("did you mean 'spotted'") != std::string::npos; }));
    CHECK_THAT(game->err(), has_text("brains/hunter.toml:"));
    CHECK(eventually(shows_error));
    const std::size_t before = events("plan").size();
    CHECK(eventually([&] {
        const std::vector<ParsedJson> plans = events("plan");
        return plans.size() > before && plans.back()["goal"] == "slay";
    }));
    CHECK(events("edit").size() == 1);
}

TEST_CASE_METHOD(LabWindowFixture,
                 "the States tab draws a brain of 200 states with five transitions each") {
    std::string brain;
    for (int i = 0; i < 200; ++i) {
        brain += "[[state]]\nname = 'S" + std::to_string(i) + "'\ntransitions = [";
        // Most transitions lead to the top of the graph, so that they are on the screen.
        for (const int to : {(i + 1) % 200, 1, 2, 3, 4})
            brain += "{ to = 'S" + std::to_string(to) + "', after = 3000 }, ";
        brain += "]\n";
    }
    std::filesystem::create_directories(scratch / "assets/brains");
    write_file(scratch / "assets/brains/maze.toml", brain);
    write_file(scratch / "level.toml",
               "ship = [{ type = 'raider', brain = 'maze', at = [900, 500] }]");
    start("dummy", {"play", scratch / "level.toml", "--assets", scratch / "assets"});
    press("F2");
    REQUIRE(title_becomes("Toroids - level (lab)"));
    press("F4");
    const int lit_before = count_pixels(400, 700, is_lit);
    click(945, 58);
    CHECK(eventually([&] { return count_pixels(400, 700, is_lit) > lit_before + 20000; }));
    CHECK(game->is_running());
}

TEST_CASE_METHOD(LabWindowFixture,
                 "a damaged save is repaired once the window is up, and the player told") {
    std::filesystem::create_directories(scratch / "toroids");
    write_file(scratch / "toroids/progress.toml",
               "[[cleared]]\nlevel = 'campaign/01'\nscore = 9\ndifficulty = 'medium'\n");
    start("dummy", {});
    CHECK(eventually([&] { return count_pixels(640, 720, is_gold) > 1500; }));
    CHECK_THAT(game->err(), has_text("unknown difficulty 'medium'"));
    CHECK_THAT(read_file(scratch / "toroids/progress.toml"),
               has_text("score = 9\ndifficulty = \"normal\""));
}

// The real window under Xvfb, driven by real key presses. The tests watch the event log, the title
// bar and the pixels, and wait for each thing to happen, so a slow machine only makes them slower.
#include <cstring>
#include <thread>

#include "support/catch.hpp"
#include "support/json_lines.hpp"
#include "support/process.hpp"

using namespace toroids::test;

namespace {

struct Desk {
    Display display;
    Scratch scratch;
    std::optional<Process> game;
    std::string window;

    void start(const std::string& audio_driver, const Words& arguments) {
        Words words{"DISPLAY=" + display.name(),
                    "SDL_VIDEODRIVER=x11",
                    "XDG_DATA_HOME=" + (scratch / "").string(),
                    "SDL_AUDIODRIVER=" + audio_driver,
                    "SDL_DISKAUDIOFILE=" + (scratch / "mix.raw").string(),
                    program()};
        words.insert(words.end(), arguments.begin(), arguments.end());
        words.insert(words.end(), {"--seed", "1", "--events", scratch / "log"});
        game.emplace(words);
        REQUIRE(eventually([&] {
            window = display.xdotool({"search", "--onlyvisible", "--name", "^Toroids"});
            return !window.empty() && count_pixels(0, 720, is_white) > 20;
        }));
        display.xdotool({"windowfocus", "--sync", window});
    }

    void press(const std::string& key) const { display.xdotool({"key", key}); }
    void press_all(const Words& keys) const {
        for (const std::string& key : keys) press(key);
    }
    // A menu that comes up by itself takes no key for a moment, so this one is pressed until it
    // does.
    void insist(const std::string& key) const {
        const std::string menu = title();
        REQUIRE(eventually([&] {
            press(key);
            return title() != menu;
        }));
    }
    std::string title() const { return display.xdotool({"getwindowname", window}); }

    bool title_becomes(const std::string& wanted) const {
        return eventually([&] { return title() == wanted; });
    }

    std::vector<Json> events(const std::string& type) const {
        std::vector<Json> all = json_lines(read_file(scratch / "log"));
        std::erase_if(all, [&](const Json& event) { return event["type"] != type; });
        return all;
    }

    static bool is_white(int red, int green, int blue) {
        return std::min({red, green, blue}) > 170;
    }
    static bool is_lit(int red, int green, int blue) { return std::max({red, green, blue}) > 30; }
    static bool is_green(int red, int green, int blue) {
        return green > 170 && red < 130 && blue < 160;
    }

    // In the rows from `top` to `bottom`.
    int count_pixels(std::size_t top, std::size_t bottom, bool (*matches)(int, int, int)) const {
        const std::string pixels = display.pixels();
        const auto byte = [&](std::size_t i) { return static_cast<unsigned char>(pixels[i]); };
        int count = 0;
        for (std::size_t i = top * 1280 * 4; i < bottom * 1280 * 4; i += 4)
            count += matches(byte(i + 2), byte(i + 1), byte(i)) ? 1 : 0;
        return count;
    }

    // The legend names the steering layer in green.
    bool shows_steering() const { return count_pixels(590, 720, is_green) > 30; }

    int audio_peak() const {
        const std::string raw = read_file(scratch / "mix.raw");
        std::vector<std::int16_t> samples(raw.size() / 2 + 1);
        std::memcpy(samples.data(), raw.data(), raw.size());
        return std::ranges::max(samples);
    }

    void quit_from_pause_menu() {
        press("Up");
        press("Return");
        CHECK(game->wait() == 0);
    }
};

}  // namespace

TEST_CASE_METHOD(Desk, "fly across an edge, shoot a rock, toggle the overlays, pause and quit") {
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

TEST_CASE_METHOD(Desk,
                 "with no audio device the game says so once, and plays from its title screen") {
    start("no-such-driver", {});
    REQUIRE(title_becomes("Toroids"));
    press("Return");
    REQUIRE(title_becomes("Toroids - Loose Gravel"));
    press("Tab");
    CHECK(eventually([&] { return !events("destroyed").empty(); }));

    display.xdotool({"windowsize", window, "700", "700"});
    CHECK(eventually([&] {
        return count_pixels(110, 145, is_lit) == 0 && count_pixels(150, 220, is_lit) > 100;
    }));

    display.xdotool({"windowunmap", "--sync", window});  // which takes the focus away
    REQUIRE(title_becomes("Toroids - Loose Gravel (paused)"));
    display.xdotool({"windowmap", "--sync", window, "windowfocus", "--sync", window});
    quit_from_pause_menu();
    const std::string err = game->err();
    CHECK_THAT(err, has_text("playing without sound"));
    CHECK(err.find("without sound") == err.rfind("without sound"));
}

TEST_CASE_METHOD(Desk,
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
    press("Return");
    REQUIRE(title_becomes("Toroids - The Open Door (upgrade)"));
    insist("1");
    REQUIRE(eventually([&] { return !events("upgrade").empty(); }));
    CHECK(events("upgrade")[0]["name"] == events("offer").at(0)["upgrades"][0]);

    press("Tab");
    bool is_over = false;
    for (int minutes = 0; minutes < 10 && !is_over; ++minutes)
        is_over = eventually([&] {
            std::this_thread::sleep_for(std::chrono::milliseconds(250));
            return title().ends_with("(debrief)");
        });
    REQUIRE(events("end").at(0)["outcome"] == "cleared");

    // To the title, its options, their second tab, the keys, and the first of them for Fire.
    press_all({"Escape", "Up", "Up", "Return", "Right", "Up", "Up", "Return"});
    REQUIRE(title_becomes("Toroids (keys)"));
    press_all({"Down", "Down", "Down", "Down", "Down", "Return", "f"});
    press_all({"Escape", "Escape", "Escape", "Return"});
    REQUIRE(game->wait() == 0);
    CHECK(game->err().empty());

    std::filesystem::remove(scratch / "log");
    start("dummy", {});
    press("Return");
    REQUIRE(title_becomes("Toroids - Big Game (upgrade)"));
    insist("Return");
    const auto has_fired = [&] {
        return std::ranges::any_of(events("fire"),
                                   [](const Json& shot) { return shot["ship"] == "player"; });
    };
    press_all({"space", "h"});
    REQUIRE(eventually([&] { return !events("hyperspace").empty(); }));
    CHECK_FALSE(has_fired());
    press("f");
    CHECK(eventually(has_fired));
}

// The real window under Xvfb, driven by real key presses. The tests watch the event log, the title
// bar and the pixels, and wait for each thing to happen, so a slow machine only makes them slower.
#include <cstring>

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
        Words words{"DISPLAY=" + display.name(), "SDL_VIDEODRIVER=x11",
                    "SDL_AUDIODRIVER=" + audio_driver,
                    "SDL_DISKAUDIOFILE=" + (scratch / "mix.raw").string(), program()};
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

    bool title_becomes(const std::string& title) const {
        return eventually([&] { return display.xdotool({"getwindowname", window}) == title; });
    }

    std::vector<Json> events(const std::string& type) const {
        std::vector<Json> all = json_lines(read_file(scratch / "log"));
        std::erase_if(all, [&](const Json& event) { return event["type"] != type; });
        return all;
    }

    static bool is_white(int red, int green, int blue) {
        return std::min({red, green, blue}) > 170;
    }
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
        return count_pixels(0, 140, is_white) == 0 && count_pixels(150, 220, is_white) > 10;
    }));

    display.xdotool({"windowunmap", "--sync", window});  // which takes the focus away
    REQUIRE(title_becomes("Toroids - Loose Gravel (paused)"));
    display.xdotool({"windowmap", "--sync", window, "windowfocus", "--sync", window});
    quit_from_pause_menu();
    const std::string err = game->err();
    CHECK_THAT(err, has_text("playing without sound"));
    CHECK(err.find("without sound") == err.rfind("without sound"));
}

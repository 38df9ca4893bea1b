// Runs the real game window under Xvfb, driven by real key presses. A test polls the event log, the
// title bar and the pixels, so a slow machine makes it slower but does not make it fail.
#pragma once

#include <cstring>
#include <thread>

#include "support/catch.hpp"
#include "support/json_lines.hpp"
#include "support/process.hpp"

namespace toroids::test {

struct WindowFixture {
    VirtualDisplay display;
    TempFolder scratch;
    std::optional<ChildProcess> game;
    std::string window;

    void start(const std::string& audio_driver, const ChildCommandLine& arguments) {
        ChildCommandLine command{"DISPLAY=" + display.name(),
                                 "SDL_VIDEODRIVER=x11",
                                 "XDG_DATA_HOME=" + (scratch / "").string(),
                                 "SDL_AUDIODRIVER=" + audio_driver,
                                 "SDL_DISKAUDIOFILE=" + (scratch / "mix.raw").string(),
                                 program_path()};
        command.insert(command.end(), arguments.begin(), arguments.end());
        command.insert(command.end(), {"--seed", "1", "--events", scratch / "log"});
        game.emplace(command);
        find_window();
    }

    void find_window() {
        REQUIRE(eventually([&] {
            window = display.xdotool({"search", "--onlyvisible", "--name", "^Toroids"});
            return !window.empty() && count_pixels(0, 720, is_white) > 20;
        }));
        display.xdotool({"windowfocus", "--sync", window});
    }

    void press(const std::string& key) const { display.xdotool({"key", key}); }
    void press_all(const ChildCommandLine& keys) const {
        for (const std::string& key : keys) press(key);
    }
    // A menu that opens by itself ignores keys for a moment, so the key is pressed repeatedly.
    void press_until_title_changes(const std::string& key) const {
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

    std::vector<ParsedJson> events(const std::string& type) const {
        std::vector<ParsedJson> all = json_lines(read_file(scratch / "log"));
        std::erase_if(all, [&](const ParsedJson& event) { return event["type"] != type; });
        return all;
    }

    static bool is_white(int red, int green, int blue) {
        return std::min({red, green, blue}) > 170;
    }
    static bool is_lit(int red, int green, int blue) { return std::max({red, green, blue}) > 30; }
    static bool is_green(int red, int green, int blue) {
        return green > 170 && red < 130 && blue < 160;
    }

    // Counts the matching pixels in the rows from `top` up to `bottom`.
    int count_pixels(std::size_t top, std::size_t bottom, bool (*matches)(int, int, int)) const {
        const std::string pixels = display.pixels();
        const auto byte = [&](std::size_t i) { return static_cast<unsigned char>(pixels[i]); };
        int count = 0;
        for (std::size_t i = top * 1280 * 4; i < bottom * 1280 * 4; i += 4)
            count += matches(byte(i + 2), byte(i + 1), byte(i)) ? 1 : 0;
        return count;
    }

    // The overlay legend shows the steering layer's name in green.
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

}  // namespace toroids::test

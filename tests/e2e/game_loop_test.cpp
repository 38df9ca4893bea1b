// The real window and its loop, in this process, under an Xvfb. SDL lets only the process that made
// a virtual controller see it.
#include <chrono>

#include "cli/commands.hpp"
#include "client/screens/play/pause_screen.hpp"
#include "client/screens/play/upgrade_screen.hpp"
#include "client/window/game_window.hpp"
#include "support/catch.hpp"
#include "support/client_fixture.hpp"
#include "support/display_fixture.hpp"
#include "support/virtual_gamepad.hpp"

using namespace toroids;

namespace {

struct GameLoopFixture : test::DisplayFixture {
    test::TempFolder scratch;
    ContentLoader loader;
    SaveStore store{scratch / "toroids"};
    GameWindow window{loader.assets()};
    GameClient client{make_game_config({.seed = 1}, loader, store), store};
    test::VirtualGamepad first_pad;

    // Advances by `seconds` of game time, in frames of four ticks.
    void wait(float seconds) {
        for (int i = to_ticks(seconds).count; i > 0; i -= 4)
            window.run_frame(client, 4 * tick_seconds);
    }
    void tap(test::VirtualGamepad& pad, SDL_GameControllerButton button) {
        for (const bool is_down : {true, false}) {
            pad.hold(button, is_down);
            window.run_frame(client, tick_seconds);
        }
    }
    void choose(std::initializer_list<std::string> labels) {
        for (const std::string& label : labels) {
            test::navigate_to(client, label, [&](UiInput::Kind direction) {
                tap(first_pad, direction == UiInput::Kind::Down ? SDL_CONTROLLER_BUTTON_DPAD_DOWN
                                                                : SDL_CONTROLLER_BUTTON_DPAD_RIGHT);
            });
            tap(first_pad, SDL_CONTROLLER_BUTTON_A);
        }
    }
    template <class ScreenType>
    void wait_for() {
        for (int second = 0; second < 120 && client.current<ScreenType>() == nullptr; ++second)
            wait(1);
        REQUIRE(client.current<ScreenType>());
        wait(0.5f);
    }
    const World& world() const { return client.session().match().world; }
};

}  // namespace

TEST_CASE_METHOD(test::DisplayFixture,
                 "a key goes by the name that the keyboard's layout gives it") {
    const auto [layout, name] = GENERATE(table<test::ChildCommandLine, std::string>(
        {{{"us"}, "W"}, {{"fr"}, "Z"}, {{"us", "-variant", "dvorak"}, "Comma"}, {{"ru"}, "W"}}));
    test::ChildCommandLine command{"DISPLAY=" + display.name(), "setxkbmap"};
    command.insert(command.end(), layout.begin(), layout.end());
    REQUIRE(test::ChildProcess(command).wait() == 0);
    const ContentLoader loader;
    const GameWindow window(loader.assets());
    CHECK(label_of(KeyBindingLayout::Solo, static_cast<KeyOrButtonCode>(SDL_SCANCODE_W)) == name);
}

// Xvfb has no vsync. A slow machine can only make the frames take longer, so the test still passes.
TEST_CASE_METHOD(GameLoopFixture, "with no vsync the loop sleeps between frames") {
    constexpr int count = 60;
    // The window is made so small that a frame takes far less time than a display refresh.
    display.xdotool({"search", "--name", "^Toroids", "windowsize", "--sync", "480", "270"});
    int frames = 0;
    const auto start = std::chrono::steady_clock::now();
    platform::run_main_loop([&] {
        const platform::Seconds pause = window.run_due_frame(client);
        return ++frames < count ? std::optional(pause) : std::nullopt;
    });
    CHECK(frames == count);
    CHECK(std::chrono::steady_clock::now() - start > count * std::chrono::milliseconds(15));
}

TEST_CASE_METHOD(GameLoopFixture,
                 "controllers alone set the options, rebind a button, play co-op and quit") {
    wait(0.3f);
    choose({"OPTIONS", "GAME", "Twin-stick", "KEYS AND BUTTONS", "Y"});
    tap(first_pad, SDL_CONTROLLER_BUTTON_LEFTSTICK);
    for (int pages = 0; pages < 2; ++pages) tap(first_pad, SDL_CONTROLLER_BUTTON_B);
    choose({"HIGH SCORES", "BACK", "PLAYERS", "LEVELS", "Loose Gravel"});
    REQUIRE(client.caption() == "Toroids - Loose Gravel");
    REQUIRE(world().players.size() == 2);

    // A second controller is plugged in mid-game. Player 1 shoots upwards, and player 2 flies.
    std::optional<test::VirtualGamepad> second_pad(std::in_place);
    wait(0.2f);
    first_pad.set_axis(SDL_CONTROLLER_AXIS_RIGHTY, -1);
    second_pad->set_axis(SDL_CONTROLLER_AXIS_LEFTX, 1);
    wait(1.5f);
    CHECK(world().players[0].shots > 0);
    CHECK(world().players[1].shots == 0);
    CHECK(length(world().player_ship(PlayerSeat{0})->body.velocity) < 20);
    CHECK(world().level_coordinates(world().player_ship(PlayerSeat{1})->body.at).x > 1160);
    tap(*second_pad, SDL_CONTROLLER_BUTTON_LEFTSTICK);
    CHECK(world().players[1].control_usage.jumps == 1);

    // Player 2 hands over to the autopilot, which plays until the first upgrade is offered.
    first_pad.set_axis(SDL_CONTROLLER_AXIS_RIGHTY, 0);
    second_pad->set_axis(SDL_CONTROLLER_AXIS_LEFTX, 0);
    tap(*second_pad, SDL_CONTROLLER_BUTTON_BACK);
    wait_for<UpgradeScreen>();
    tap(first_pad, SDL_CONTROLLER_BUTTON_A);
    wait(0.2f);
    for (const PlayerState& player : world().players) CHECK(player.upgrades.size() == 1);
    CHECK_FALSE(second_pad->rumbles.empty());

    second_pad.reset();
    wait(0.1f);
    REQUIRE(client.current<PauseScreen>());
    choose({"QUIT"});
    CHECK(client.has_quit());

    const SaveStore next_time(scratch / "toroids");
    CHECK(next_time.settings().twin_stick);
    CHECK(next_time.scores().tables[index_of(HighScoreTable::CampaignCoop)].at(0).marks.autopilot);
}

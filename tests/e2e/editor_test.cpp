// The level editor in the real window, driven by the X server's mouse. The window runs in this
// process, so that the test can give it frames until each event has arrived. Positions in the
// panels assume 1280 by 720 pixels.
#include "cli/commands.hpp"
#include "client/screens/editor/editor_screen.hpp"
#include "client/screens/play/play_screen.hpp"
#include "client/window/game_window.hpp"
#include "support/catch.hpp"
#include "support/client_fixture.hpp"
#include "support/display_fixture.hpp"

using namespace toroids;
using namespace toroids::test;

namespace {

struct EditorWindowFixture : DisplayFixture {
    TempFolder scratch;
    ContentLoader loader{std::nullopt, scratch / "toroids"};
    SaveStore store{scratch / "toroids"};
    GameWindow window{loader.assets()};
    GameClient client{make_game_config({.seed = 1}, loader, store), store};

    void run_frames_until(const std::function<bool()>& is_done) {
        REQUIRE(eventually([&] {
            window.run_frame(client, tick_seconds);
            return is_done();
        }));
        window.run_frame(client, tick_seconds);
    }

    void move_mouse(Vec2 pixel) {
        const SDL_Point wanted{static_cast<int>(pixel.x), static_cast<int>(pixel.y)};
        display.xdotool({"mousemove", std::to_string(wanted.x), std::to_string(wanted.y)});
        run_frames_until([&] {
            SDL_Point now{};
            SDL_GetMouseState(&now.x, &now.y);
            return now.x == wanted.x && now.y == wanted.y;
        });
    }

    void hold_button(bool is_down) {
        display.xdotool({is_down ? "mousedown" : "mouseup", "1"});
        run_frames_until([&] { return (SDL_GetMouseState(nullptr, nullptr) != 0) == is_down; });
    }

    void drag(Vec2 from, Vec2 to) {
        move_mouse(from);
        hold_button(true);
        if (to != from) move_mouse(to);
        hold_button(false);
    }
    void click(Vec2 pixel) { drag(pixel, pixel); }

    editor::EditorState& state() const { return client.current<EditorScreen>()->state(); }
    Vec2 on_map(Vec2 at) const { return state().camera.to_pixels(at); }
};

}  // namespace

TEST_CASE_METHOD(EditorWindowFixture,
                 "a walled level with a gate, a tripwire and an ambush is built by mouse, saved, "
                 "and cleared by the ace") {
    display.xdotool({"search", "--name", "^Toroids", "windowfocus", "--sync"});
    click({394, 569});  // Editor, on the title screen
    REQUIRE(client.current<EditorScreen>());

    click({50, 90});  // Wall
    drag(on_map({960, 0}), on_map({960, 1080}));
    drag(on_map({0, 0}), on_map({0, 1080}));
    click({50, 481});  // Goal
    click(on_map({1660, 540}));
    CHECK_THAT(state().findings.findings.at(0).message, has_text("the player cannot get here"));
    click({50, 142});  // Gate
    click(on_map({960, 540}));

    click({50, 351});  // Squad
    drag(on_map({1500, 280}), on_map({1300, 280}));
    click({1053, 291});  // its `reserve`
    click({50, 508});    // Tripwire
    drag(on_map({1120, 0}), on_map({1120, 1080}));
    click({990, 334});  // Add a step
    click({990, 350});  // spawn
    CHECK(state().findings.findings.empty());

    click({153, 35});   // Save
    click({462, 416});  // Save, in the dialogue
    const auto level = loader.level("mine/untitled");
    CHECK(level->level.map.gates.size() == 1);
    CHECK(level->level.placed.empty());
    for (const std::uint64_t seed : seeds(3)) {
        TestMatch game(level, {.seed = seed}, "ace");
        game.finish(60);
        CHECK(game.world().progress.outcome == MatchOutcome::Cleared);
        CHECK(game.all<event::TriggerFired>().size() == 1);
        CHECK(game.squad("squad") != nullptr);
    }

    display.xdotool({"key", "F5"});
    run_frames_until([&] { return client.current<PlayScreen>() != nullptr; });
    display.xdotool({"key", "F5"});
    run_frames_until([&] { return client.current<EditorScreen>() != nullptr; });
    CHECK_FALSE(state().level.has_unsaved_work());
}

// The state that outlives any one screen. Every screen has a reference to it.
#pragma once

#include "client/screens/lab_state.hpp"
#include "client/screens/runs/run_tracker.hpp"
#include "client/screens/screen_stack.hpp"
#include "client/screens/shared/feedback_queue.hpp"
#include "client/screens/shared/match_view.hpp"
#include "client/screens/shared/notice_queue.hpp"
#include "client/screens/shared/player_commands.hpp"

namespace toroids {

/// What the screens need to know about the window.
struct WindowInfo {
    Vec2 pixels = default_ui_size;
    bool on_controller = false;  ///< The latest press was on a controller.
    RenderQuality quality;
    float pixels_per_point = 1;
    std::optional<TouchState> touch;  ///< Set while the touch controls are shown.
};

struct ClientContext {
    /// `save_store` must outlive the context. No match is started and no screen is opened.
    ClientContext(GameConfig game_config, SaveStore& save_store);
    ~ClientContext() = default;
    ClientContext(const ClientContext&) = delete;
    ClientContext(ClientContext&&) = delete;
    ClientContext& operator=(const ClientContext&) = delete;
    ClientContext& operator=(ClientContext&&) = delete;

    GameConfig config;
    SaveStore& store;
    WindowInfo window;
    NoticeQueue notices;
    ExpeditionTracker expedition;
    RunTracker runs;
    SoundAndRumbleQueue feedback;
    MatchViewState view;
    UpgradePicks picks;
    LabState lab;  ///< Breakpoints stay active while the lab is closed.
    ScreenStack screens;
};

/// Rebuilds the frame of the match that the top screen shows, with no time passing.
void refresh_frame(ClientContext& context);

/// Moves new warnings and notices from the content, the match and the saves to the notice queue.
void collect_notices(ClientContext& context);

ControlScheme control_scheme(const ClientContext& context);

/// Applies `change` to the settings in use, and saves whatever it altered.
void change_settings(ClientContext& context, const std::function<void(Settings&)>& change);

/// The viewport in which the HUD and the menus are laid out.
Viewport ui_viewport(const ClientContext& context);

}  // namespace toroids

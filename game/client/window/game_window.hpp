// The game's window, and the frames in which a GameClient runs in it.
#pragma once

#include "client/audio/audio_device.hpp"
#include "client/lab/panel_ui.hpp"
#include "client/screens/game_client.hpp"
#include "client/window/fixed_timestep.hpp"
#include "platform/main_loop.hpp"

namespace toroids {

class GameWindow {
public:
    /// Throws if there is no display.
    explicit GameWindow(const Assets& assets);

    /// Runs the frame that is due now. Returns how long to wait before the next.
    platform::Seconds run_due_frame(GameClient& client);

    /// Runs one iteration of the main loop, `elapsed` seconds after the previous one. Returns the
    /// seconds that the iteration took.
    double run_frame(GameClient& client, double elapsed);

    std::size_t quality_level() const { return governor_.level(); }
    std::string renderer_name() const;

private:
    // SDL must be initialised before any other member is constructed, and stay so until all are
    // destroyed.
    struct SdlLifetime {
        SdlLifetime();
        ~SdlLifetime();
        SdlLifetime(const SdlLifetime&) = delete;
        SdlLifetime(SdlLifetime&&) = delete;
        SdlLifetime& operator=(const SdlLifetime&) = delete;
        SdlLifetime& operator=(SdlLifetime&&) = delete;
    };

    void handle_window_event(const SDL_Event& event, GameClient& client);
    void poll_events(GameClient& client);
    PanelUi* shown_panels(const GameClient& client) const;
    void update_panels(GameClient& client);
    void apply_settings(const GameClient& client);
    void follow_reload(const Assets& assets);
    RenderQuality quality_for(GraphicsQuality setting) const;
    double refresh_seconds() const;

    SdlLifetime sdl_;
    SdlUniquePtr<SDL_Window> window_;
    SdlUniquePtr<SDL_Renderer> renderer_;
    SdlUniquePtr<SDL_Cursor> crosshair_;
    std::shared_ptr<const AssetSources> sources_;  // of the font, the sounds and the music
    Font font_;
    Canvas canvas_;
    AudioDevice audio_;
    std::unique_ptr<PanelUi> panels_;  // the lab's or the editor's, while one is open
    InputDevices input_;
    FixedTimestep timestep_;
    std::optional<std::chrono::steady_clock::time_point> last_frame_at_;
    QualityGovernor governor_;
    bool has_vsync_ = false;
    bool is_full_screen_ = false;  // as last requested or reported
};

}  // namespace toroids

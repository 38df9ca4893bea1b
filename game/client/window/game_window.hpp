// The window, and the loop that runs a GameClient in it.
#pragma once

#include "client/audio/audio_device.hpp"
#include "client/lab/lab_ui.hpp"
#include "client/screens/game_client.hpp"
#include "client/window/fixed_timestep.hpp"

namespace toroids {

class GameWindow {
public:
    /// Throws if there is no display. `assets` must outlive it.
    explicit GameWindow(const Assets& assets);

    /// Until the player quits.
    void run(GameClient& client, const std::function<void()>& between_frames);

    /// One turn of the loop, `elapsed` seconds after the last. Returns the seconds that it took.
    double frame(GameClient& client, double elapsed);

    std::size_t quality_level() const { return governor_.level(); }
    std::string renderer_name() const;

private:
    // SDL must be up before any other member is made, and until all are gone.
    struct SdlLifetime {
        SdlLifetime();
        ~SdlLifetime();
        SdlLifetime(const SdlLifetime&) = delete;
        SdlLifetime(SdlLifetime&&) = delete;
        SdlLifetime& operator=(const SdlLifetime&) = delete;
        SdlLifetime& operator=(SdlLifetime&&) = delete;
    };

    void poll(GameClient& client);
    void follow_settings(const GameClient& client);
    RenderQuality quality_for(GraphicsQuality fidelity) const;
    double refresh_seconds() const;

    SdlLifetime sdl_;
    SdlPointer<SDL_Window> window_;
    SdlPointer<SDL_Renderer> renderer_;
    SdlPointer<SDL_Cursor> crosshair_;
    Canvas canvas_;
    AudioDevice speaker_;
    std::optional<LabUi> lab_;  // from when it is first opened
    InputDevices input_;
    FixedTimestep pacer_;
    QualityGovernor governor_;
    bool has_vsync_ = false;
    bool is_full_screen_ = false;  // as last asked for
};

}  // namespace toroids

// The window, and the loop that runs a Shell in it.
#pragma once

#include "app/pacer.hpp"
#include "audio/speaker.hpp"
#include "lab/lab.hpp"
#include "screens/shell.hpp"

namespace toroids {

class Window {
public:
    /// Throws if there is no display. `assets` must outlive it.
    explicit Window(const Assets& assets);

    /// Until the player quits.
    void run(Shell& shell, const std::function<void()>& between_frames);

    /// One turn of the loop, `elapsed` seconds after the last. Returns the seconds that it took.
    double frame(Shell& shell, double elapsed);

    std::size_t quality_level() const { return governor_.level(); }
    std::string renderer_name() const;

private:
    // SDL must be up before any other member is made, and until all are gone.
    struct Sdl {
        Sdl();
        ~Sdl();
        Sdl(const Sdl&) = delete;
        Sdl(Sdl&&) = delete;
        Sdl& operator=(const Sdl&) = delete;
        Sdl& operator=(Sdl&&) = delete;
    };

    void poll(Shell& shell);
    void follow_settings(const Shell& shell);
    Quality quality_for(Fidelity fidelity) const;
    double refresh_seconds() const;

    Sdl sdl_;
    Owned<SDL_Window> window_;
    Owned<SDL_Renderer> renderer_;
    Owned<SDL_Cursor> crosshair_;
    Canvas canvas_;
    Speaker speaker_;
    std::optional<Lab> lab_;  // from when it is first opened
    Input input_;
    Pacer pacer_;
    QualityGovernor governor_;
    bool has_vsync_ = false;
    bool is_full_screen_ = false;  // as last asked for
};

}  // namespace toroids

// The display that a window is on. A browser enters and leaves full screen on its own terms, and
// then tells the game.
#pragma once

#include <optional>

// NOLINTBEGIN(readability-identifier-naming): SDL names them.
struct SDL_Window;
union SDL_Event;
// NOLINTEND(readability-identifier-naming)

namespace toroids::platform {

/// Returns the seconds from one refresh to the next, or nothing if that is unknown.
std::optional<double> refresh_seconds(SDL_Window* window);

void request_full_screen(SDL_Window* window, bool is_wanted);

/// If `event` reports whether the window is now full screen, returns that.
std::optional<bool> full_screen_report(const SDL_Event& event);

}  // namespace toroids::platform

#include "platform/display.hpp"

#include <SDL.h>

namespace toroids::platform {

std::optional<double> refresh_seconds(SDL_Window* window) {
    SDL_DisplayMode mode{};
    SDL_GetCurrentDisplayMode(SDL_GetWindowDisplayIndex(window), &mode);
    return mode.refresh_rate > 0 ? std::optional(1.0 / mode.refresh_rate) : std::nullopt;
}

void request_full_screen(SDL_Window* window, bool is_wanted) {
    SDL_SetWindowFullscreen(window, is_wanted ? SDL_WINDOW_FULLSCREEN_DESKTOP : 0);
}

std::optional<bool> full_screen_report(const SDL_Event& /*event*/) { return std::nullopt; }

}  // namespace toroids::platform

#include "platform/full_screen.hpp"

#include <SDL.h>

namespace toroids::platform {

void request_full_screen(SDL_Window* window, bool is_wanted) {
    SDL_SetWindowFullscreen(window, is_wanted ? SDL_WINDOW_FULLSCREEN_DESKTOP : 0);
}

std::optional<bool> full_screen_report(const SDL_Event& /*event*/) { return std::nullopt; }

}  // namespace toroids::platform

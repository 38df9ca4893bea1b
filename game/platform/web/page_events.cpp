// The display, and the SDL events that the page sends where SDL does not do so itself.
#include <SDL.h>

#include "platform/display.hpp"
#include "platform/web/page_calls.hpp"

namespace toroids::platform {
namespace {

constexpr Uint32 full_screen_event = SDL_USEREVENT;

void push(SDL_Event event) { SDL_PushEvent(&event); }

}  // namespace

std::optional<double> refresh_seconds(SDL_Window* /*window*/) { return page_refresh_seconds(); }

void request_full_screen(SDL_Window* /*window*/, bool is_wanted) {
    page_request_full_screen(is_wanted);
}

std::optional<bool> full_screen_report(const SDL_Event& event) {
    return event.type == full_screen_event ? std::optional(event.user.code != 0) : std::nullopt;
}

}  // namespace toroids::platform

void toroids_request_quit() { toroids::platform::push({.type = SDL_QUIT}); }

void toroids_drop_file(const char* path) {
    toroids::platform::push({.drop = {.type = SDL_DROPFILE, .file = SDL_strdup(path)}});
}

void toroids_report_full_screen(bool is_full_screen) {
    toroids::platform::push(
        {.user = {.type = toroids::platform::full_screen_event, .code = is_full_screen ? 1 : 0}});
}

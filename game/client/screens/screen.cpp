// The behaviour that a screen has unless it overrides it.
#include "client/screens/screen.hpp"

#include "client/screens/client_context.hpp"

namespace toroids {

std::optional<std::string> Screen::caption_level() const {
    if (context_.runs.is_demo()) return std::nullopt;
    return context_.runs.session().match().content->level.name;
}

SoundtrackState Screen::soundtrack() const {
    SoundtrackState track{.intensity = menu_music_intensity,
                          .volumes = context_.config.settings.volumes};
    if (context_.screens.is_match_paused()) {
        const Frame& frame = context_.runs.session().frame();
        track.line = frame.radio_line;
        track.intensity = frame.intensity;
        track.speech_paused = true;
    }
    return track;
}

std::string Screen::notice() const { return context_.notices.current().value_or(""); }

TouchLayout Screen::touch_layout() {
    return TouchLayout(context_.window.pixels, context_.window.pixels_per_point);
}

MatchSession& Screen::session() { return context_.runs.session(); }

ViewOptions Screen::view_options() {
    return {.overlays = context_.config.overlays.active(),
            .quality = context_.window.quality,
            .accessibility = context_.config.settings.accessibility,
            .spectator_view = context_.view.spectator.view(session().match().world)};
}

void Screen::on_reloaded(const std::string& message) { context_.notices.replace_all(message); }

void Screen::close() { context_.screens.close(*this); }

bool Screen::is_on_top() const { return &context_.screens.top() == this; }

}  // namespace toroids

// Quits the game.
#include "client/screens/exit_screen.hpp"

#include "client/screens/client_context.hpp"
#include "client/screens/shared/match_drawing.hpp"

namespace toroids {

void ExitScreen::draw(Canvas& canvas, float lag) {
    const Painter ui = draw_match(context_, canvas, lag, {.dimmed_to = brightness_under_menu});
    draw_fade_and_notice(context_, ui, lag);
}

void save_before_leaving(ClientContext& context) {
    context.runs.leave_level();
    for (Screen* screen : context.screens.top_to_bottom()) screen->on_quit();
}

void quit_game(ClientContext& context) {
    save_before_leaving(context);
    context.screens.open<ExitScreen>(context, context.screens.top());
}

}  // namespace toroids

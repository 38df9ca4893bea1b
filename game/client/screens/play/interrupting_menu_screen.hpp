// The base of the menus that open by themselves during play, while the player may still be firing.
//
// On a controller or a mouse, the fire button also confirms and the shield button also goes back.
// Such a menu therefore ignores the back button, and accepts no choice until the fire button has
// been left alone for a moment.
#pragma once

#include "client/screens/menu/menu_screen.hpp"
#include "client/screens/play/play_screen.hpp"

namespace toroids {

class InterruptingMenuScreen : public MenuScreen {
public:
    /// `play` is below this screen on the stack.
    InterruptingMenuScreen(ClientContext& context, PlayScreen& play)
        : MenuScreen(context), play_(play) {}

    void handle(const UiInput& input) override;
    /// The menu is about an event that has not happened in the restarted match.
    void on_match_restarted() override { close(); }

protected:
    TouchBar touch_bar() override;
    void navigate(const UiInput& input) override;
    bool accepts_choice() const override;

    PlayScreen& play_;

private:
    Ticks last_early_press_;  // The screen's age when the fire button was last pressed too soon.
};

}  // namespace toroids

// The title screen, behind which the autopilot plays a demo.
#pragma once

#include "client/screens/menu/menu_screen.hpp"

namespace toroids {

class TitleScreen final : public MenuScreen {
public:
    using MenuScreen::MenuScreen;

    Menu menu() override;
    std::string caption_label() const override { return ""; }
    void handle(const UiInput& input) override;

protected:
    TouchBar touch_bar() override;
    /// Selects QUIT.
    void go_back() override { select(menu().items.size() - 1); }
    bool shrinks_for_overlays() const override { return true; }
    float match_brightness() const override { return 0.45f; }
};

/// Leaves the current level, and starts the demo that runs behind the main menus.
void start_menu_demo(ClientContext& context);

/// Starts the demo, and replaces every open screen with the title screen.
void show_title(ClientContext& context);

}  // namespace toroids

// The menu after a level. It says how the level went, and offers what to play next.
#pragma once

#include "client/screens/play/interrupting_menu_screen.hpp"

namespace toroids {

class DebriefScreen final : public InterruptingMenuScreen {
public:
    using InterruptingMenuScreen::InterruptingMenuScreen;

    Menu menu() override;
    std::string caption_label() const override { return "debrief"; }
    void handle(const UiInput& input) override;

protected:
    void go_back() override { play_.level_exit().leave(); }

private:
    void add_play_again(MenuChoices& choices);
};

}  // namespace toroids

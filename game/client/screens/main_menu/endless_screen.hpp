// The menu from which a game of the endless mode starts.
#pragma once

#include "client/screens/menu/menu_screen.hpp"

namespace toroids {

class EndlessScreen final : public MenuScreen {
public:
    using MenuScreen::MenuScreen;

    Menu menu() override;
    std::string caption_label() const override { return "endless"; }
};

}  // namespace toroids

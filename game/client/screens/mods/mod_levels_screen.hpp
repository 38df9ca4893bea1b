// Lists the campaign and the other levels of each mod that is in use.
#pragma once

#include "client/screens/menu/menu_screen.hpp"

namespace toroids {

class ModLevelsScreen final : public MenuScreen {
public:
    using MenuScreen::MenuScreen;

    Menu menu() override;
    std::string caption_label() const override { return "mods' levels"; }

private:
    std::size_t page_ = 0;
};

}  // namespace toroids

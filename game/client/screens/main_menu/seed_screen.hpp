// The keypad on which the player types a seed.
#pragma once

#include "client/screens/menu/menu_screen.hpp"

namespace toroids {

class SeedScreen final : public MenuScreen {
public:
    using MenuScreen::MenuScreen;

    Menu menu() override;
    std::string caption_label() const override { return "seed"; }
    void handle(const UiInput& input) override;

private:
    void type_digit(char digit);
    void erase_digit();

    bool is_edited_ = false;  // Until the seed is edited, a digit replaces the whole seed.
};

}  // namespace toroids

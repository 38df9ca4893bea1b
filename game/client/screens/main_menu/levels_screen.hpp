// The levels of the game's campaign or of a mod's, twelve to a page.
#pragma once

#include "client/screens/menu/menu_screen.hpp"

namespace toroids {

class LevelsScreen final : public MenuScreen {
public:
    /// `mod` is the id of a mod, or empty for the game's own campaign.
    explicit LevelsScreen(ClientContext& context, std::string mod = "", std::size_t page = 0)
        : MenuScreen(context), mod_(std::move(mod)), page_(page) {}

    Menu menu() override;
    std::string caption_label() const override { return "levels"; }

private:
    std::string mod_;
    std::size_t page_;
};

}  // namespace toroids

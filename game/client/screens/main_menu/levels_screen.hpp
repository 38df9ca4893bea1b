// The list of campaign levels, twelve to a page.
#pragma once

#include "client/screens/menu/menu_screen.hpp"

namespace toroids {

class LevelsScreen final : public MenuScreen {
public:
    explicit LevelsScreen(ClientContext& context, std::size_t page = 0)
        : MenuScreen(context), page_(page) {}

    Menu menu() override;
    std::string caption_label() const override { return "levels"; }

private:
    std::size_t page_;
};

}  // namespace toroids

// The menu from which a duel starts.
#pragma once

#include "client/screens/menu/menu_screen.hpp"

namespace toroids {

class DuelScreen final : public MenuScreen {
public:
    explicit DuelScreen(ClientContext& context);

    Menu menu() override;
    std::string caption_label() const override { return "duel"; }
};

}  // namespace toroids

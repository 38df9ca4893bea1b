// The menu from which a game of the endless mode starts.
#pragma once

#include "client/screens/menu/menu_screen.hpp"

namespace toroids {

class EndlessScreen final : public MenuScreen {
public:
    explicit EndlessScreen(ClientContext& context);

    Menu menu() override;
    std::string caption_label() const override { return "endless"; }

private:
    void add_variant_items(Menu& menu);
};

}  // namespace toroids

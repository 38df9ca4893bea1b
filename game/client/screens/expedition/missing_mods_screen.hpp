// Asks before a saved Expedition goes on without a mod that it was played with.
#pragma once

#include "client/screens/menu/menu_screen.hpp"

namespace toroids {

class MissingModsScreen final : public MenuScreen {
public:
    MissingModsScreen(ClientContext& context, std::vector<std::string> needs, MenuCallback resume)
        : MenuScreen(context), needs_(std::move(needs)), resume_(std::move(resume)) {}

    Menu menu() override;
    std::string caption_label() const override { return "missing mods"; }

private:
    std::vector<std::string> needs_;
    MenuCallback resume_;
};

}  // namespace toroids

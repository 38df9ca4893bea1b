// The pause menu between the fights of an Expedition. It describes the build.
#pragma once

#include "client/screens/menu/menu_screen.hpp"

namespace toroids {

class RunPauseScreen final : public MenuScreen {
public:
    using MenuScreen::MenuScreen;

    Menu menu() override;
    std::string caption_label() const override { return "build"; }
    std::optional<std::string> caption_level() const override { return "Expedition"; }

private:
    std::size_t build_page_ = 0;
};

}  // namespace toroids

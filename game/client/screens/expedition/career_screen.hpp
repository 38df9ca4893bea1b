// The player's career, with a tab each for the codex, the medals, the unlocks and the history.
#pragma once

#include "client/screens/menu/menu_screen.hpp"

namespace toroids {

enum class CareerTab : std::uint8_t { Codex, Medals, Unlocks, History };
inline const std::array<std::string, 4> career_tab_names{"CODEX", "MEDALS", "UNLOCKS", "HISTORY"};

class CareerScreen final : public MenuScreen {
public:
    CareerScreen(ClientContext& context, CareerTab tab)
        : MenuScreen(context), tab_(index_of(tab)) {}

    Menu menu() override;
    std::string caption_label() const override { return "career"; }

private:
    std::size_t tab_;  // The index of a CareerTab.
    std::size_t page_ = 0;
};

}  // namespace toroids

// One enemy of the codex, with a button that plays its trial.
#pragma once

#include "client/screens/menu/menu_screen.hpp"

namespace toroids {

class CodexEntryScreen final : public MenuScreen {
public:
    /// `index` is a position in the codex.
    CodexEntryScreen(ClientContext& context, std::size_t index);

    Menu menu() override;
    std::string caption_label() const override { return "codex"; }

private:
    std::size_t index_;
};

}  // namespace toroids

// The list of the levels in the user's data folder, or of a mod's levels outside its campaign.
#pragma once

#include "client/screens/menu/menu_screen.hpp"

namespace toroids {

class LevelListScreen final : public MenuScreen {
public:
    /// `mod` is the id of a mod, or empty for the user's own levels.
    explicit LevelListScreen(ClientContext& context, std::string mod = "");

    Menu menu() override;
    std::string caption_label() const override { return mod_.empty() ? "your levels" : "levels"; }
    void on_content_replaced() override { read_levels(); }

protected:
    /// Goes to the page before, if there is one.
    void go_back() override;

private:
    /// Reads the files again, and goes back from a page that is left empty.
    void read_levels();
    void turn_to(std::size_t page);

    std::string mod_;
    std::size_t page_ = 0;
    LevelList levels_;
};

}  // namespace toroids

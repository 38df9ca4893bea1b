// The high scores, with a tab for each table. Choosing a run shows its replay.
#pragma once

#include "client/screens/menu/menu_screen.hpp"

namespace toroids {

class ScoresScreen final : public MenuScreen {
public:
    ScoresScreen(ClientContext& context, HighScoreTable table)
        : MenuScreen(context), tab_(index_of(table)) {}

    Menu menu() override;
    std::string caption_label() const override { return "scores"; }

private:
    void add_runs(Menu& menu);
    MenuCallback watch_callback(std::vector<std::filesystem::path> files);

    std::size_t tab_;  // The index of a HighScoreTable.
};

}  // namespace toroids

// The high scores, with a tab for each table, and buttons that switch between people's runs, modded
// runs and assisted ones. Choosing a run shows its replay.
#pragma once

#include "client/screens/menu/menu_screen.hpp"

namespace toroids {

class ScoresScreen final : public MenuScreen {
public:
    /// Opens on the ranking of the latest run if the table has it, and otherwise on people's runs.
    ScoresScreen(ClientContext& context, HighScoreTable table);

    Menu menu() override;
    std::string caption_label() const override { return "scores"; }

private:
    void add_runs(Menu& menu);
    MenuCallback watch_callback(std::vector<std::filesystem::path> files);

    std::size_t tab_;  // The index of a HighScoreTable.
    ScoreRanking ranking_ = ScoreRanking::People;
};

}  // namespace toroids

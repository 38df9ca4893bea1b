// What differs between the game modes. The run tracker, the title screen, the high scores and the
// debrief all read it from one table.
//
// To add a mode, name its two high-score tables in client/saves/player_records.hpp, and add its row
// to the table in game_modes.cpp.
#pragma once

#include "client/saves/save_store.hpp"
#include "client/screens/game_config.hpp"
#include "client/screens/menu/menu.hpp"
#include "sim/world/world.hpp"

namespace toroids {

struct ClientContext;

/// What a mode adds to the debrief of a level that was won.
struct VictoryText {
    std::string heading;  ///< If not empty, this replaces the usual heading.
    SharedLevelContent
        follow_up;  ///< A level outside the mode, to offer after its last level, or null.
    std::string follow_up_label;
};

struct GameModeDef {
    std::string_view title;  ///< The name on the mode's high-score tabs.
    HighScoreTable solo_table{};
    HighScoreTable coop_table{};
    /// The player chooses the seed. The scores list it, and the debrief offers to keep it.
    bool has_chosen_seed = false;
    /// The levels of one run, in order. No level belongs to two modes.
    std::vector<SharedLevelContent> (*levels)(const GameConfig& config) = nullptr;
    /// The mode's items on the title screen, which open its own menus or start a level.
    MenuChoices (*title_choices)(ClientContext& context) = nullptr;
    /// The heading of the high-score column that shows progress().
    std::string_view progress_heading;
    /// How far a run has got. Here and below, `index` is a position in levels().
    int (*progress)(std::size_t index, const World& world) = nullptr;
    /// Saves a win, apart from the high scores. A mode may leave this null.
    void (*record_win)(const GameConfig& config, std::size_t index, const BestLevelResult& win,
                       SaveStore& store) = nullptr;
    /// Gives the text for the debrief of a win. A mode may leave this null.
    VictoryText (*victory_text)(const GameConfig& config, std::size_t index) = nullptr;

    HighScoreTable table_for(bool is_coop) const { return is_coop ? coop_table : solo_table; }
    HighScoreTable table_for(const Settings& settings) const {
        return table_for(settings.players != CoopMode::Solo);
    }
};

/// Where a level stands in its mode.
struct LevelIndexInMode {
    const GameModeDef* mode = nullptr;
    std::size_t index = 0;
};

/// In the order of the title screen.
std::span<const GameModeDef> game_modes();

/// The mode that has `table` as its solo or its co-op table.
const GameModeDef& mode_of(HighScoreTable table);

/// Returns nothing for a level of no mode, such as a trial or one of the user's levels.
std::optional<LevelIndexInMode> position_of(const SharedLevelContent& level,
                                            const GameConfig& config);

}  // namespace toroids

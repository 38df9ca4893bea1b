// The table of game modes.
#include "client/screens/runs/game_modes.hpp"

#include "client/screens/main_menu/endless_screen.hpp"
#include "client/screens/main_menu/levels_screen.hpp"
#include "client/screens/menu/menu_layout.hpp"
#include "client/screens/play/play_screen.hpp"
#include "client/screens/runs/campaign_unlocks.hpp"

namespace toroids {
namespace {

std::vector<SharedLevelContent> campaign_mode_levels(const GameConfig& config) {
    std::vector<SharedLevelContent> levels(config.campaign.size());
    std::ranges::transform(config.campaign, levels.begin(), &ListedLevel::level);
    return levels;
}

MenuChoices campaign_title_choices(ClientContext& context) {
    const auto& campaign = context.config.campaign;
    const std::size_t index = first_uncleared_level(campaign, context.store);
    const SharedLevelContent next = campaign[index % campaign.size()].level;
    const bool is_under_way = index > 0 && index < campaign.size();
    return {{is_under_way ? "CONTINUE: " + to_upper_case(next->level.name) : "CAMPAIGN",
             play_callback(context, next)},
            {"LEVELS", open_callback<LevelsScreen>(context)}};
}

VictoryText campaign_victory_text(const GameConfig& config, std::size_t index) {
    if (index + 1 == config.campaign.size())
        return {"THE WORLD IS YOURS", config.endless, "ON TO ENDLESS"};
    const std::string& act = config.campaign[index].level->level.act;
    if (config.campaign[index + 1].level->level.act != act)
        return {to_upper_case(act) + " IS YOURS"};
    return {};
}

constexpr std::array game_mode_table{
    GameModeDef{
        .title = "CAMPAIGN",
        .solo_table = HighScoreTable::Campaign,
        .coop_table = HighScoreTable::CampaignCoop,
        .levels = campaign_mode_levels,
        .title_choices = campaign_title_choices,
        .progress_heading = "LEVEL",
        .progress = [](std::size_t index, const World&) { return static_cast<int>(index) + 1; },
        .record_win =
            [](const GameConfig& config, std::size_t index, const BestLevelResult& win,
               SaveStore& store) { store.add_level_record(config.campaign[index].name, win); },
        .victory_text = campaign_victory_text,
    },
    GameModeDef{
        .title = "ENDLESS",
        .solo_table = HighScoreTable::Endless,
        .coop_table = HighScoreTable::EndlessCoop,
        .has_chosen_seed = true,
        .levels = [](const GameConfig& config) { return std::vector{config.endless}; },
        .title_choices =
            [](ClientContext& context) {
                return MenuChoices{{"ENDLESS", open_callback<EndlessScreen>(context)}};
            },
        .progress_heading = "WAVE",
        .progress = [](std::size_t, const World& world) { return world.progress.waves_started; },
    },
};
static_assert(2 * game_mode_table.size() == score_table_names.size(),
              "Each mode needs a solo and a co-op table in client/saves/player_records.hpp.");

}  // namespace

std::span<const GameModeDef> game_modes() { return game_mode_table; }

const GameModeDef& mode_of(HighScoreTable table) {
    return *std::ranges::find_if(game_mode_table, [&](const GameModeDef& mode) {
        return mode.solo_table == table || mode.coop_table == table;
    });
}

std::optional<LevelIndexInMode> position_of(const SharedLevelContent& level,
                                            const GameConfig& config) {
    for (const GameModeDef& mode : game_mode_table) {
        const std::vector<SharedLevelContent> levels = mode.levels(config);
        if (const auto found = std::ranges::find(levels, level); found != levels.end())
            return LevelIndexInMode{&mode, static_cast<std::size_t>(found - levels.begin())};
    }
    return std::nullopt;
}

}  // namespace toroids

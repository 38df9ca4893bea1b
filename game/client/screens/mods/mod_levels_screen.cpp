// Lays out a row for each mod, with a button for its campaign and one for its other levels.
#include "client/screens/mods/mod_levels_screen.hpp"

#include "client/screens/main_menu/level_list_screen.hpp"
#include "client/screens/main_menu/levels_screen.hpp"
#include "client/screens/runs/campaign_unlocks.hpp"
#include "view/palette.hpp"

namespace toroids {
namespace {

void add_mod_levels_row(Menu& menu, ClientContext& context, const ModLevels& levels, float top) {
    constexpr Vec2 size{330, 54};
    menu.texts.push_back({{80, top + 18}, levels.mod.name, {19, palette::white}, 430});
    menu.rectangles.push_back(
        {box_at({80, top + size.y + 5}, {1120, 1.5f}), palette::dim_text, 0.2f});
    const auto add_button = [&](float left, std::string label, MenuCallback open) {
        menu.items.push_back({MenuItem::MenuItemStyle::Button, box_at({left, top}, size),
                              std::move(label), std::move(open), levels.mod.about});
    };
    const auto cleared = std::ranges::count_if(levels.campaign, [&](const ListedLevel& level) {
        return best_win(level, context.store) != nullptr;
    });
    if (!levels.campaign.empty())
        add_button(528, fmt::format("CAMPAIGN: {} OF {}", cleared, levels.campaign.size()),
                   open_callback<LevelsScreen>(context, levels.mod.id));
    if (levels.other_count > 0)
        add_button(870, fmt::format("LEVELS: {}", levels.other_count),
                   open_callback<LevelListScreen>(context, levels.mod.id));
}

}  // namespace

Menu ModLevelsScreen::menu() {
    constexpr std::size_t per_page = 8;
    const std::vector<ModLevels>& mods = context_.config.mods.levels;
    Menu menu{.heading = "MODS' LEVELS"};
    MenuChoices choices{back_choice()};
    add_page_choice(choices, mods.size(), per_page, page_);
    add_row(menu, bottom_row_top, choices);
    menu.initial_selection = mods.empty() ? 0 : menu.items.size();
    for (std::size_t i = page_ * per_page; i < std::min(mods.size(), (page_ + 1) * per_page); ++i)
        add_mod_levels_row(menu, context_, mods[i], 122 + 66 * static_cast<float>(i % per_page));
    return menu;
}

}  // namespace toroids

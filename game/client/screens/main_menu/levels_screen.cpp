// Lays out a card for each campaign level.
#include "client/screens/main_menu/levels_screen.hpp"

#include "client/render/hud/hud.hpp"
#include "client/screens/main_menu/level_grid.hpp"
#include "client/screens/main_menu/level_list_screen.hpp"
#include "client/screens/mods/mod_levels_screen.hpp"
#include "client/screens/play/play_screen.hpp"
#include "client/screens/runs/campaign_unlocks.hpp"
#include "view/palette.hpp"

namespace toroids {
namespace {

Colour backdrop_colour(const GameContent& content) {
    return content.assets.art.backdrops[content.level.backdrop].colour;
}

// A card has room for the difficulty and only one mark.
std::string brief_conditions(const BestLevelResult& best) {
    const RunMarks& marks = best.marks;
    if (!marks.mods.empty() && marks.has_assist()) return "with help, " + describe_mods(marks);
    return marks.names().size() > 1 ? describe_conditions(best.difficulty, {}) + ", with help"
                                    : describe_conditions(best.difficulty, marks);
}

void add_level_card(Menu& menu, ClientContext& context, Campaign campaign, std::size_t index,
                    const ai::Box& box) {
    const ListedLevel& entry = campaign[index];
    const auto line = [&](float down, std::string text, float height, Colour text_colour) {
        menu.texts.push_back({box.low + Vec2{16, down},
                              std::move(text),
                              {height, text_colour},
                              box.high.x - box.low.x - 26});
    };
    if (entry.level && !is_unlocked(campaign, context.store, index)) {
        line(16, fmt::format("{}  Locked", index + 1), 15, palette::dim_text * 0.6f);
        menu.rectangles.push_back({box, backdrop_colour(*entry.level), 0.06f});
        return;
    }
    if (index == first_uncleared_level(campaign, context.store))
        menu.initial_selection = menu.items.size();
    MenuItem& item = menu.items.emplace_back(level_item(context, entry));
    item.style = MenuItem::MenuItemStyle::Frame;
    item.box = box;
    if (!entry.level) {
        line(16,
             fmt::format("{}  {}", index + 1,
                         entry.missing_mods.empty() ? "Has a fault" : "Needs a mod"),
             15, item.colour);
        line(44, entry.name, 13.5f, palette::dim_text);
        return;
    }
    line(16, fmt::format("{}  {}", index + 1, item.label), 15, palette::white);
    const GameContent& content = *entry.level;
    item.help = content.level.hint;
    item.colour = backdrop_colour(content);
    line(44, content.level.objective.describe(content), 13.5f, item.colour);
    if (const BestLevelResult* best = best_win(entry, context.store)) {
        line(72, "Best " + with_digit_groups(best->score), 13.5f, palette::gold);
        line(96, brief_conditions(*best), 13.5f, palette::dim_text);
    }
}

}  // namespace

Menu LevelsScreen::menu() {
    constexpr std::size_t columns = 4;
    constexpr std::size_t per_page = 3 * columns;
    constexpr Vec2 size{294, 124};
    constexpr Vec2 pitch{306, 178};
    const GameConfig& config = context_.config;
    Menu menu{.heading = "LEVELS"};
    // A reload may have taken the mod out of use, which leaves its campaign empty.
    Campaign campaign = mod_.empty() ? Campaign(config.campaign) : Campaign();
    if (const ModLevels* levels = config.mods.levels_of(mod_)) {
        campaign = levels->campaign;
        menu.heading = to_upper_case(levels->mod.name);
    }
    const std::size_t start = page_ * per_page;
    for (std::size_t i = start; i < std::min(campaign.size(), start + per_page); ++i) {
        const std::size_t row = (i - start) / columns;
        const Vec2 corner{34 + pitch.x * static_cast<float>(i % columns),
                          152 + pitch.y * static_cast<float>(row)};
        if (const SharedLevelContent& content = campaign[i].level; content && i % columns == 0)
            menu.texts.push_back({corner - Vec2{0, 30},
                                  to_upper_case(content->level.act),
                                  {16, backdrop_colour(*content)}});
        add_level_card(menu, context_, campaign, i, box_at(corner, size));
    }
    MenuChoices choices{back_choice()};
    if (mod_.empty()) choices.emplace_back("YOUR LEVELS", open_callback<LevelListScreen>(context_));
    if (mod_.empty() && !config.mods.levels.empty())
        choices.emplace_back("MODS' LEVELS", open_callback<ModLevelsScreen>(context_));
    if (start + per_page < campaign.size())
        choices.emplace_back("MORE", open_callback<LevelsScreen>(context_, mod_, page_ + 1));
    add_row(menu, bottom_row_top, choices);
    return menu;
}

}  // namespace toroids

// Lays out a card for each campaign level.
#include "client/screens/main_menu/levels_screen.hpp"

#include "client/render/hud/hud.hpp"
#include "client/screens/main_menu/user_levels_screen.hpp"
#include "client/screens/play/play_screen.hpp"
#include "client/screens/runs/campaign_unlocks.hpp"
#include "view/palette.hpp"

namespace toroids {
namespace {

void add_level_card(Menu& menu, ClientContext& context, std::size_t index, const ai::Box& box) {
    const SharedLevelContent& content = context.config.campaign[index].level;
    const Colour colour = content->assets.art.backdrops[content->level.backdrop].colour;
    const bool unlocked = is_unlocked(context.config, context.store, index);
    const auto line = [&](float down, std::string text, float height, Colour text_colour) {
        menu.texts.push_back({box.low + Vec2{16, down},
                              std::move(text),
                              {height, text_colour},
                              box.high.x - box.low.x - 26});
    };
    line(16, fmt::format("{}  {}", index + 1, unlocked ? content->level.name : "Locked"), 15,
         unlocked ? palette::white : palette::dim_text * 0.6f);
    if (!unlocked) {
        menu.rectangles.push_back({box, colour, 0.06f});
        return;
    }
    if (index == first_uncleared_level(context.config, context.store))
        menu.initial_selection = menu.items.size();
    menu.items.push_back({.style = MenuItem::MenuItemStyle::Frame,
                          .box = box,
                          .label = content->level.name,
                          .on_choose = play_callback(context, content),
                          .help = content->level.hint,
                          .colour = colour});
    line(44, content->level.objective.describe(*content), 13.5f, colour);
    if (const BestLevelResult* best = best_win(context.config, context.store, index)) {
        line(72, "Best " + with_digit_groups(best->score), 13.5f, palette::gold);
        const bool is_long = best->marks.names().size() > 1;
        line(96,
             is_long ? describe_conditions(best->difficulty, {}) + ", with help"
                     : describe_conditions(best->difficulty, best->marks),
             13.5f, palette::dim_text);
    }
}

}  // namespace

Menu LevelsScreen::menu() {
    constexpr std::size_t columns = 4;
    constexpr std::size_t per_page = 3 * columns;
    constexpr Vec2 size{294, 124};
    constexpr Vec2 pitch{306, 178};
    const auto& campaign = context_.config.campaign;
    Menu menu{.heading = "LEVELS"};
    const std::size_t start = page_ * per_page;
    for (std::size_t i = start; i < std::min(campaign.size(), start + per_page); ++i) {
        const std::size_t row = (i - start) / columns;
        const Vec2 corner{34 + pitch.x * static_cast<float>(i % columns),
                          152 + pitch.y * static_cast<float>(row)};
        const GameContent& content = *campaign[i].level;
        if (i % columns == 0)
            menu.texts.push_back(
                {corner - Vec2{0, 30},
                 to_upper_case(content.level.act),
                 {16, content.assets.art.backdrops[content.level.backdrop].colour}});
        add_level_card(menu, context_, i, box_at(corner, size));
    }
    MenuChoices choices{back_choice(), {"YOUR LEVELS", open_callback<UserLevelsScreen>(context_)}};
    if (start + per_page < campaign.size())
        choices.emplace_back("MORE", open_callback<LevelsScreen>(context_, page_ + 1));
    add_row(menu, bottom_row_top, choices);
    return menu;
}

}  // namespace toroids

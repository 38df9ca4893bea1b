// Reads and lists the user's levels. A level that fails to load is listed with its error.
#include "client/screens/main_menu/user_levels_screen.hpp"

#include "client/screens/main_menu/level_grid.hpp"
#include "client/screens/play/play_screen.hpp"
#include "view/palette.hpp"

namespace toroids {

UserLevelsScreen::UserLevelsScreen(ClientContext& context, UserLevelsScreen* previous_page)
    : MenuScreen(context),
      previous_page_(previous_page),
      page_(previous_page ? previous_page->page_ + 1 : 0),
      levels_(previous_page ? previous_page->levels_ : std::make_shared<UserLevels>()) {
    read_levels();
}

// One level more than fits is read, to find out whether another page follows.
void UserLevelsScreen::read_levels() {
    if (const auto& load = context_.config.load_user_levels)
        *levels_ = load((page_ + 1) * levels_per_grid_page + 1);
}

void UserLevelsScreen::rescan() {
    read_levels();
    UserLevelsScreen* last = this;
    while (last->page_ > 0 && last->page_ * levels_per_grid_page >= levels_->entries.size())
        last = last->previous_page_;
    context_.screens.close_above(*last);
    last->select(last->selected());
}

MenuItem UserLevelsScreen::item_for(const UserLevels::UserLevel& entry) {
    if (!entry.level)
        return {.label = entry.name + " (has a fault)",
                .on_choose = [this] { rescan(); },
                .help = entry.error,
                .colour = palette::danger};
    const LevelDef& level = entry.level->level;
    return {.label = level.name.empty() ? entry.name : level.name,
            .on_choose = play_callback(context_, entry.level),
            .help = fmt::format("mine/{}. {}", entry.name,
                                level.about.empty() ? level.hint : level.about)};
}

Menu UserLevelsScreen::menu() {
    const std::vector<UserLevels::UserLevel>& entries = levels_->entries;
    Menu menu{.heading = "YOUR LEVELS"};
    const bool has_more = add_level_grid(menu, page_, entries.size(),
                                         [&](std::size_t i) { return item_for(entries[i]); });
    MenuChoices choices{back_choice(), {"LOOK AGAIN", [this] { rescan(); }}};
    if (has_more) choices.emplace_back("MORE", open_callback<UserLevelsScreen>(context_, this));
    add_row(menu, bottom_row_top, choices);
    if (!entries.empty()) {
        for (MenuItem& item : menu.items) {
            if (item.help.empty()) item.help = "These are the files in " + levels_->folder;
        }
        return menu;
    }
    menu.texts.push_back({{menu_centre_x, 300},
                          "None yet. A level is one TOML file, in",
                          {19, palette::text, TextAlign::Centre}});
    menu.texts.push_back(
        {{menu_centre_x, 345}, levels_->folder, {16, palette::gold, TextAlign::Centre}});
    menu.texts.push_back(
        {{menu_centre_x, 410},
         "Or press F2 in any game, and save that moment from the lab's Scene menu.",
         {16, palette::dim_text, TextAlign::Centre}});
    return menu;
}

}  // namespace toroids

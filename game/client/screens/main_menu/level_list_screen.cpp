// Reads and lists levels. A level that fails to load is listed with its error.
#include "client/screens/main_menu/level_list_screen.hpp"

#include "client/screens/main_menu/level_grid.hpp"
#include "platform/capabilities.hpp"
#include "view/palette.hpp"

namespace toroids {

LevelListScreen::LevelListScreen(ClientContext& context, std::string mod)
    : MenuScreen(context), mod_(std::move(mod)) {
    read_levels();
}

// One level more than fits is read, to find out whether another page follows.
void LevelListScreen::read_levels() {
    const GameConfig& config = context_.config;
    const std::size_t count = (page_ + 1) * levels_per_grid_page + 1;
    if (const ModLevels* levels = config.mods.levels_of(mod_)) {
        levels_ = levels->load_others(count);
    } else if (mod_.empty() && config.load_user_levels) {
        levels_ = config.load_user_levels(count);
    } else {
        levels_.entries.clear();
    }
    while (page_ > 0 && page_ * levels_per_grid_page >= levels_.entries.size()) --page_;
}

void LevelListScreen::turn_to(std::size_t page) {
    page_ = page;
    read_levels();
    select(0);
}

void LevelListScreen::go_back() {
    if (page_ > 0) {
        turn_to(page_ - 1);
    } else {
        close();
    }
}

Menu LevelListScreen::menu() {
    const std::vector<ListedLevel>& entries = levels_.entries;
    const ModLevels* mod = context_.config.mods.levels_of(mod_);
    Menu menu{.heading = mod_.empty() ? "YOUR LEVELS" : to_upper_case(mod ? mod->mod.name : mod_)};
    const bool has_more = add_level_grid(menu, page_, entries.size(), [&](std::size_t i) {
        return level_item(context_, entries[i]);
    });
    MenuChoices choices{back_choice(), {"LOOK AGAIN", [this] { read_levels(); }}};
    if (has_more) choices.emplace_back("MORE", [this] { turn_to(page_ + 1); });
    add_row(menu, bottom_row_top, choices);
    const bool has_folder = platform::has_shared_files();
    if (!entries.empty() || !mod_.empty()) {
        for (MenuItem& item : menu.items) {
            if (item.help.empty() && has_folder)
                item.help = "These are the files in " + levels_.folder;
        }
        return menu;
    }
    menu.texts.push_back({{menu_centre_x, 300},
                          has_folder ? "None yet. A level is one TOML file, in"
                                     : "None yet. A level is one TOML file.",
                          {19, palette::text, TextAlign::Centre}});
    menu.texts.push_back(
        {{menu_centre_x, 345},
         has_folder ? levels_.folder : "Drop one on this page, or open it from Files.",
         {16, palette::gold, TextAlign::Centre}});
    menu.texts.push_back({{menu_centre_x, 410},
                          "Draw one in the Editor, on the title screen.",
                          {16, palette::dim_text, TextAlign::Centre}});
    return menu;
}

}  // namespace toroids

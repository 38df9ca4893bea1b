// Places the buttons of one page of levels.
#include "client/screens/main_menu/level_grid.hpp"

#include "client/screens/content_reload.hpp"
#include "client/screens/mods/mods_in_use.hpp"
#include "client/screens/mods/mods_screen.hpp"
#include "client/screens/play/play_screen.hpp"
#include "view/palette.hpp"

namespace toroids {

MenuItem level_item(ClientContext& context, const ListedLevel& entry) {
    const std::string file_name = entry.name.substr(entry.name.find('/') + 1);
    if (!entry.missing_mods.empty())
        return {
            .label = file_name + " (needs a mod)",
            .on_choose = open_callback<ModsScreen>(context),
            .help = fmt::format("It needs {}.", describe_missing_mods(entry.missing_mods,
                                                                      context.config.mods.known)),
            .colour = palette::flame};
    if (!entry.level)
        return {.label = file_name + " (has a fault)",
                .on_choose = [&context] { reread_content(context); },
                .help = entry.error,
                .colour = palette::danger};
    const LevelDef& level = entry.level->level;
    return {
        .label = level.name.empty() ? file_name : level.name,
        .on_choose = play_callback(context, entry.level),
        .help = fmt::format("{}. {}", entry.name, level.about.empty() ? level.hint : level.about)};
}

bool add_level_grid(Menu& menu, std::size_t page, std::size_t count,
                    const std::function<MenuItem(std::size_t)>& make_item) {
    constexpr std::size_t columns = 3;
    constexpr Vec2 size{400, 36};
    constexpr Vec2 pitch{408, 42};
    const std::size_t start = page * levels_per_grid_page;
    for (std::size_t i = start; i < std::min(count, start + levels_per_grid_page); ++i) {
        const std::size_t row = (i - start) / columns;
        MenuItem& item = menu.items.emplace_back(make_item(i));
        item.style = MenuItem::MenuItemStyle::Button;
        item.is_previewed = true;
        item.box = box_at({32 + pitch.x * static_cast<float>(i % columns),
                           108 + pitch.y * static_cast<float>(row)},
                          size);
    }
    return start + levels_per_grid_page < count;
}

}  // namespace toroids

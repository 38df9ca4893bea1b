// Places the buttons of one page of levels.
#include "client/screens/main_menu/level_grid.hpp"

namespace toroids {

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
        item.box = box_at({32 + pitch.x * static_cast<float>(i % columns),
                           108 + pitch.y * static_cast<float>(row)},
                          size);
    }
    return start + levels_per_grid_page < count;
}

}  // namespace toroids

// The trial levels, each of which shows one technique.
#include "screens/pages.hpp"

namespace toroids {

Menu gallery_page(const PageFacts& facts) {
    constexpr std::size_t columns = 3;
    constexpr std::size_t on_a_page = 13 * columns;
    constexpr Vec2 size{400, 36};
    constexpr Vec2 pitch{408, 42};
    const std::vector<LevelRef>& gallery = facts.programme.gallery;
    Menu menu{.heading = "GALLERY"};
    const std::size_t start = facts.tab * on_a_page;
    for (std::size_t i = start; i < std::min(gallery.size(), start + on_a_page); ++i) {
        const std::size_t row = (i - start) / columns;
        const Vec2 corner{32 + pitch.x * static_cast<float>(i % columns),
                          108 + pitch.y * static_cast<float>(row)};
        const Level& level = gallery[i]->level;
        menu.items.push_back({MenuItem::Style::Button, box_at(corner, size), level.name,
                              menu_action::Exhibit{gallery[i]}, level.about});
    }
    Choices choices{{"BACK", menu_action::Simple::Back}};
    if (start + on_a_page < gallery.size())
        choices.emplace_back("MORE", menu_action::Open{Screen::Gallery, facts.tab + 1});
    add_row(menu, 662, choices);
    return menu;
}

}  // namespace toroids

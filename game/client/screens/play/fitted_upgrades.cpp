// Lays out a player's upgrades.
#include "client/screens/play/fitted_upgrades.hpp"

#include "client/render/hud/hud.hpp"
#include "view/palette.hpp"

namespace toroids {

void add_fitted_upgrades(Menu& menu, std::span<const UpgradeId> held, const UpgradeDefs& all,
                         float top) {
    constexpr float row_width = 1160;
    constexpr float title_width = 176;
    constexpr float title_gap = 16;
    const std::vector<UpgradeStack> stacks = stack_upgrades(held);
    const auto kinds = static_cast<float>(stacks.size());
    const float pitch = std::min(title_width + title_gap, row_width / std::max(kinds, 1.0f));
    // Titles that do not fit side by side take turns on two lines. With still less room, the icons
    // stand alone.
    const bool is_staggered = pitch < title_width + title_gap;
    const bool has_titles = 2 * pitch >= title_width + title_gap;
    float x = menu_centre_x - pitch * (kinds - 1) / 2;
    bool is_lower = false;
    for (const auto& [upgrade, count] : stacks) {
        menu.icons.push_back({all[upgrade].icon, {x, top + 18}, std::min(1.2f, pitch / 40)});
        if (count > 1)
            menu.texts.push_back({has_titles ? Vec2{x + 22, top + 12} : Vec2{x - 10, top + 44},
                                  fmt::format("x{}", count),
                                  {13.5f, palette::text}});
        if (has_titles)
            menu.texts.push_back({{x, top + (is_lower ? 64.0f : 44.0f)},
                                  all[upgrade].title,
                                  {13.5f, palette::dim_text, TextAlign::Centre},
                                  title_width});
        is_lower = is_staggered && !is_lower;
        x += pitch;
    }
}

}  // namespace toroids

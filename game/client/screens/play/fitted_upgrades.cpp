// Lays out a player's upgrades.
#include "client/screens/play/fitted_upgrades.hpp"

#include "view/palette.hpp"

namespace toroids {

void add_fitted_upgrades(Menu& menu, const PlayerState& player, const UpgradeDefs& all, float top) {
    constexpr std::size_t max_shown = 7;
    constexpr float pitch = 172;
    std::vector<UpgradeId> kinds;
    for (const UpgradeId upgrade : player.upgrades) {
        if (std::ranges::count(kinds, upgrade) == 0) kinds.push_back(upgrade);
    }
    const auto shown = std::span(kinds).last(std::min(kinds.size(), max_shown));
    float x = menu_centre_x - pitch * (static_cast<float>(shown.size()) - 1) / 2;
    for (const UpgradeId upgrade : shown) {
        const auto count = std::ranges::count(player.upgrades, upgrade);
        menu.icons.push_back({all[upgrade].icon, {x, top + 18}, 1.2f});
        if (count > 1)
            menu.texts.push_back(
                {{x + 24, top + 12}, fmt::format("x{}", count), {13.5f, palette::text}});
        menu.texts.push_back({{x, top + 44},
                              all[upgrade].title,
                              {13.5f, palette::dim_text, TextAlign::Centre},
                              pitch - 4});
        x += pitch;
    }
}

}  // namespace toroids

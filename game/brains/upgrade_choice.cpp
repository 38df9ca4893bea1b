#include "brains/upgrade_choice.hpp"

#include <algorithm>

namespace toroids {

float upgrade_utility(UpgradeId upgrade, const PlayerState& player, const UpgradeDefs& defs) {
    constexpr float bonus_per_same_family = 0.1f;
    constexpr float bonus_per_death = 0.3f;
    const UpgradeFamily family = defs[upgrade].family;
    const auto same_family_count = std::ranges::count_if(
        player.upgrades, [&](UpgradeId fitted) { return defs[fitted].family == family; });
    const int deaths = family == UpgradeFamily::Hull ? player.deaths : 0;
    return defs[upgrade].appeal *
           (1 + bonus_per_same_family * static_cast<float>(same_family_count) +
            bonus_per_death * static_cast<float>(deaths));
}

std::optional<std::uint8_t> choose_upgrade(const PlayerState& player, const UpgradeDefs& defs) {
    if (player.offer.empty()) return std::nullopt;
    const auto* best = std::ranges::max_element(player.offer, {}, [&](UpgradeId upgrade) {
        return upgrade_utility(upgrade, player, defs);
    });
    return static_cast<std::uint8_t>(best - player.offer.begin());
}

}  // namespace toroids

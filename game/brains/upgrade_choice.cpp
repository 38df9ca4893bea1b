#include "brains/upgrade_choice.hpp"

#include <algorithm>

namespace toroids {

float utility_of(UpgradeId upgrade, const PlayerState& player, const UpgradeDefs& all) {
    constexpr float for_each_of_its_family = 0.1f;
    constexpr float for_each_death = 0.3f;
    const UpgradeFamily family = all[upgrade].family;
    const auto kin = std::ranges::count_if(
        player.upgrades, [&](UpgradeId fitted) { return all[fitted].family == family; });
    const int scars = family == UpgradeFamily::Hull ? player.deaths : 0;
    return all[upgrade].appeal * (1 + for_each_of_its_family * static_cast<float>(kin) +
                                  for_each_death * static_cast<float>(scars));
}

std::optional<std::uint8_t> choose_upgrade(const PlayerState& player, const UpgradeDefs& all) {
    if (player.offer.empty()) return std::nullopt;
    const auto* best = std::ranges::max_element(
        player.offer, {}, [&](UpgradeId upgrade) { return utility_of(upgrade, player, all); });
    return static_cast<std::uint8_t>(best - player.offer.begin());
}

}  // namespace toroids

// Upgrades, from assets/upgrades.toml. Each is a few changes to the numbers of a ShipType, so they
// stack and combine with no code of their own.
#pragma once

#include "content/media/art_defs.hpp"
#include "content/ships/ship_type.hpp"

namespace toroids {

enum class UpgradeId : std::uint8_t {};

enum class UpgradeFamily : std::uint8_t { Gun, Hull, Wits };
inline const std::array<std::string, 3> family_names{"gun", "hull", "wits"};

struct UpgradeDef {
    struct StatChange {
        /// An index into ship_stats followed by perk_defs (upgrade_def.cpp).
        std::size_t stat = 0;
        float add = 0;
        float scale = 1;
    };

    std::string title;
    std::string text;
    UpgradeFamily family{};
    Icon icon;
    int most = 1;      ///< The maximum number of times that one player can take the upgrade.
    float appeal = 1;  ///< The autopilot's preference weight.
    int lives = 0;     ///< Extra lives that the upgrade gives.
    std::vector<StatChange> changes;
};

using UpgradeDefs = DefinitionTable<UpgradeId, UpgradeDef>;

UpgradeDefs read_upgrades(const TomlNode& root);

/// Returns `type` with the upgrades applied. All additions come before all scalings, so the order
/// of the upgrades does not matter. Each changed stat is clamped to its range.
ShipType with_upgrades(ShipType type, const UpgradeDefs& defs,
                       std::span<const UpgradeId> upgrade_ids);

}  // namespace toroids

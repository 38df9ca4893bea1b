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
        std::size_t stat = 0;  ///< a row of the table in upgrade_def.cpp
        float add = 0;
        float scale = 1;
    };

    std::string title;
    std::string text;
    UpgradeFamily family{};
    Icon icon;
    int most = 1;      ///< times that one player can take it
    float appeal = 1;  ///< to an autopilot
    int lives = 0;
    std::vector<StatChange> changes;
};

using UpgradeDefs = DefinitionTable<UpgradeId, UpgradeDef>;

UpgradeDefs read_upgrades(const TomlNode& root);

/// `type` with the upgrades fitted. All that adds comes before all that scales, so their order does
/// not matter, and no number leaves its range.
ShipType refitted(ShipType type, const UpgradeDefs& all, std::span<const UpgradeId> fitted);

}  // namespace toroids

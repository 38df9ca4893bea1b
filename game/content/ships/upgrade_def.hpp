// Upgrades, from assets/upgrades.toml. Each is a few changes to the numbers of a ShipType, so they
// stack and combine with no code of their own.
#pragma once

#include "content/media/art_defs.hpp"
#include "content/ships/ship_type.hpp"

namespace toroids {

enum class UpgradeId : std::uint8_t {};

enum class UpgradeFamily : std::uint8_t { Gun, Hull, Wits, Mind };
inline const std::array<std::string, 4> family_names{"gun", "hull", "wits", "mind"};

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
    UpgradeRarity rarity{};
    /// For an evolution: the two upgrades that a player must hold before it is offered.
    BoundedVector<UpgradeId, 2> parents;
    /// An index into perk_defs. The upgrade is offered only to a ship that has that perk.
    std::optional<std::size_t> needs;
    std::string unlock;                 ///< The unlock that an Expedition asks for, or empty.
    std::optional<Colour> shot_colour;  ///< Replaces the colour of the ship's shots.
    std::optional<SoundId> sound;       ///< Replaces the sound of the ship's gun.
};

using UpgradeDefs = DefinitionTable<UpgradeId, UpgradeDef>;

UpgradeDefs read_upgrades(const TomlNode& root, const SoundDefs& sounds);

/// Whether a ship that holds the upgrades `held` may take `id`. `upgraded` is the ship's type with
/// those upgrades applied.
bool can_take_upgrade(const UpgradeDefs& defs, UpgradeId id, const ShipType& upgraded,
                      std::span<const UpgradeId> held);

/// Returns `type` with the upgrades applied. All additions come before all scalings, so the order
/// of the upgrades does not change any number. Each changed stat is clamped to its range. The
/// latest of the rarest upgrades that have a shot colour or a sound sets them.
ShipType with_upgrades(ShipType type, const UpgradeDefs& defs,
                       std::span<const UpgradeId> upgrade_ids);

}  // namespace toroids

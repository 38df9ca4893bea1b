// The extra look round that a planner takes: what it could use, and whom it could help.
#pragma once

#include "sim/world/world.hpp"

namespace toroids {

template <class Id>
struct Sighting {
    Id id{};
    Mover mover;
};

struct AllyStatus {
    ShipId id{};
    Mover mover;
    float health = 1;             ///< from 0 to 1
    float stores = 1;             ///< the lesser of its ammunition and its energy, likewise
    std::optional<Ticks> struck;  ///< when it last was, unless it is shielded now
};

/// Each list has the nearest first. Most brains leave them empty, and those cost nothing to copy.
struct TacticalScan {
    static constexpr std::size_t most_rocks = 12;
    static constexpr std::size_t most_depots = 3;
    static constexpr std::size_t most_comrades = 6;

    SmallVector<Sighting<RockId>, most_rocks> rocks;    ///< those big enough to hide behind
    SmallVector<Sighting<ShipId>, most_depots> depots;  ///< of its own side, at any distance
    SmallVector<AllyStatus, most_comrades> comrades;
};

// Each from 0 to 1.
float health_of(const Ship& ship, const ShipType& type);
float ammo_of(const Ship& ship, const ShipType& type);

}  // namespace toroids

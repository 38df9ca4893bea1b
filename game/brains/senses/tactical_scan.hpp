// The tactical scan (the sense `survey`): extra perception for ships that plan. It finds rocks and
// depots that the ship could use, and allies that it could help.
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
    float health = 1;  ///< From 0 to 1.
    float stores = 1;  ///< The lesser of the ally's ammunition and energy, from 0 to 1.
    /// Empty if the ally is shielded now, or has never been struck.
    std::optional<Ticks> struck;
};

/// Each list is sorted nearest first. Most brains leave the lists empty, which makes them cheap to
/// copy.
struct TacticalScan {
    static constexpr std::size_t most_rocks = 12;
    static constexpr std::size_t most_depots = 3;
    static constexpr std::size_t most_comrades = 6;

    /// Rocks that are big enough to be cover.
    SmallVector<Sighting<RockId>, most_rocks> rocks;
    /// The team's own depots, at any distance.
    SmallVector<Sighting<ShipId>, most_depots> depots;
    SmallVector<AllyStatus, most_comrades> comrades;
};

// Both return a value from 0 to 1.
float health_of(const Ship& ship, const ShipType& type);
float ammo_of(const Ship& ship, const ShipType& type);

}  // namespace toroids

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
    std::optional<Ticks> last_struck;
};

/// Each list is sorted nearest first. Most brains leave the lists empty, which makes them cheap to
/// copy.
struct TacticalScan {
    static constexpr std::size_t max_rocks = 12;
    static constexpr std::size_t max_depots = 3;
    static constexpr std::size_t max_allies = 6;

    /// Rocks that are big enough to be cover.
    SmallVector<Sighting<RockId>, max_rocks> rocks;
    /// The team's own depots, at any distance.
    SmallVector<Sighting<ShipId>, max_depots> depots;
    SmallVector<AllyStatus, max_allies> allies;
};

// Both return a value from 0 to 1.
float health_fraction(const Ship& ship, const ShipType& type);
float ammo_fraction(const Ship& ship, const ShipType& type);

}  // namespace toroids

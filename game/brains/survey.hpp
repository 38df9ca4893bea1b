// The extra look round that a planner takes: what it could use, and whom it could help.
#pragma once

#include "sim/world.hpp"

namespace toroids {

template <class Id>
struct Sighting {
    Id id{};
    Mover mover;
};

struct Comrade {
    ShipId id{};
    Mover mover;
    float health = 1;             ///< from 0 to 1
    float stores = 1;             ///< the lesser of its ammunition and its energy, likewise
    std::optional<Ticks> struck;  ///< when it last was, unless it is shielded now
};

/// Each list has the nearest first.
struct Survey {
    BoundedVector<Sighting<RockId>, 12> rocks;  ///< those big enough to hide behind
    BoundedVector<Sighting<ShipId>, 3> depots;  ///< of its own side, at any distance
    BoundedVector<Comrade, 6> comrades;
};

Survey survey(const World& world, const Content& content, const Ship& ship, float range);

// Each from 0 to 1.
float health_of(const Ship& ship, const ShipType& type);
float ammo_of(const Ship& ship, const ShipType& type);

}  // namespace toroids

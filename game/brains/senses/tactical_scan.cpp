#include "brains/senses/tactical_scan.hpp"

#include "brains/senses/perception.hpp"
#include "sim/top_k.hpp"

namespace toroids {

float health_fraction(const Ship& ship, const ShipType& type) {
    return static_cast<float>(ship.health) / static_cast<float>(type.hull.health);
}

float ammo_fraction(const Ship& ship, const ShipType& type) {
    return 1 - static_cast<float>(ship.gun.rounds_spent) /
                   static_cast<float>(std::max(1, type.weapon.magazine));
}

void PerceptionSystem::run_tactical_scan(const Ship& ship, float range, const NearbyShips& nearby,
                                         TacticalScan& scan) const {
    const World& world = *world_;
    const auto distance_to = [&](Point at) { return world.space.distance(ship.body.at, at); };
    TopK<TacticalScan::max_rocks> rocks;
    rocks_.for_each_within(ship.body.at, range, [&](std::uint32_t i) {
        rocks.insert(distance_to(world.rocks[i].body.at), i, world.rocks[i].size > 1);
    });
    TopK<TacticalScan::max_depots> depots;
    for (const ShipSpatialIndex::IndexIntoShips i : ship_index_.depots()) {
        if (ship_index_[i].team == ship.team && ship_index_[i].id != ship.id)
            depots.insert(distance_to(ship_index_[i].mover.at), i);
    }
    TopK<TacticalScan::max_allies> allies;
    for (const auto [i, squared] : nearby.allies) {
        // An ally that one hit destroys cannot be helped.
        if (!ship_index_[i].is_mounted && !ship_index_[i].is_fixture &&
            type_of(world.ships[i], *content_).hull.health > 1)
            allies.insert(std::sqrt(squared), i, std::sqrt(squared) < range);
    }

    for (const std::uint32_t i : rocks.indices())
        scan.rocks.push_back({world.rocks[i].id, world.rocks[i].mover()});
    for (const ShipSpatialIndex::IndexIntoShips i : depots.indices())
        scan.depots.push_back({world.ships[i].id, ship_index_[i].mover});
    for (const ShipSpatialIndex::IndexIntoShips i : allies.indices()) {
        const Ship& other = world.ships[i];
        const ShipType& type = type_of(other, *content_);
        scan.allies.push_back({other.id, ship_index_[i].mover, health_fraction(other, type),
                               std::min(ammo_fraction(other, type), other.energy),
                               other.is_shielded(world.now) ? std::nullopt : other.last_struck});
    }
}

}  // namespace toroids

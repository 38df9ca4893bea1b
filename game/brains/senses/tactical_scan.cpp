#include "brains/senses/tactical_scan.hpp"

#include "brains/senses/perception.hpp"
#include "sim/top_k.hpp"

namespace toroids {

float health_of(const Ship& ship, const ShipType& type) {
    return static_cast<float>(ship.health) / static_cast<float>(type.hull.health);
}

float ammo_of(const Ship& ship, const ShipType& type) {
    return 1 - static_cast<float>(ship.gun.spent) /
                   static_cast<float>(std::max(1, type.weapon.magazine));
}

void PerceptionSystem::survey(const Ship& ship, float range, const NearbyShips& company,
                              TacticalScan& found) const {
    const World& world = *world_;
    const auto distance_to = [&](Point at) { return world.torus.distance(ship.body.at, at); };
    TopK<TacticalScan::most_rocks> rocks;
    rocks_.for_each_within(ship.body.at, range, [&](std::uint32_t i) {
        rocks.offer(distance_to(world.rocks[i].body.at), i, world.rocks[i].size > 1);
    });
    TopK<TacticalScan::most_depots> depots;
    for (const ShipIndex::ShipNumber i : census_.depots()) {
        if (census_[i].team == ship.team && census_[i].id != ship.id)
            depots.offer(distance_to(census_[i].mover.at), i);
    }
    TopK<TacticalScan::most_comrades> comrades;
    for (const auto [i, squared] : company.mates) {
        // An ally that one hit destroys cannot be helped.
        if (!census_[i].is_mounted && !census_[i].is_fixture &&
            type_of(world.ships[i], *content_).hull.health > 1)
            comrades.offer(std::sqrt(squared), i, std::sqrt(squared) < range);
    }

    for (const std::uint32_t i : rocks.indices())
        found.rocks.push_back({world.rocks[i].id, world.rocks[i].mover()});
    for (const ShipIndex::ShipNumber i : depots.indices())
        found.depots.push_back({world.ships[i].id, census_[i].mover});
    for (const ShipIndex::ShipNumber i : comrades.indices()) {
        const Ship& other = world.ships[i];
        const ShipType& type = type_of(other, *content_);
        found.comrades.push_back({other.id, census_[i].mover, health_of(other, type),
                                  std::min(ammo_of(other, type), other.energy),
                                  other.is_shielded(world.now) ? std::nullopt : other.last_struck});
    }
}

}  // namespace toroids

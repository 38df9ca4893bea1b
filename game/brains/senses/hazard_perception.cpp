// The part of PerceptionSystem that finds what a ship must avoid, and its flockmates.
#include "brains/senses/perception.hpp"
#include "sim/top_k.hpp"
#include "toroids/ai/space/prediction.hpp"

namespace toroids {
namespace {

constexpr float hazard_seconds = 1.5f;
constexpr float near_miss = 70;
constexpr std::size_t most_shots_judged = 64;  // Only the nearest shots are considered.

template <class List>
using ShortlistFor = TopK<List::capacity()>;

}  // namespace

void PerceptionSystem::note_hazards(const Ship& ship, const NearbyShips& company,
                                    Percept& percept) const {
    const World& world = *world_;
    const Torus torus = world.torus;
    const Mover self = mover_of(ship, *content_);
    const auto gap_to = [&](const Mover& other) {
        return ai::closest_distance(torus, self, other,
                                    seconds_in_view(torus, other.velocity, hazard_seconds)) -
               other.radius - self.radius;
    };
    const auto note = [&](auto& list, std::uint32_t index, const Mover& thing, float most_gap) {
        const float gap = gap_to(thing);
        list.offer(gap, index, !is_walled_off(ship, thing.at) && gap < most_gap);
    };
    // The obstacles share one range of indices: rocks, then ships, then mines.
    const auto first_ship = static_cast<std::uint32_t>(world.rocks.size());
    const auto first_mine = first_ship + static_cast<std::uint32_t>(world.ships.size());
    const float trigger = content_->assets.rules.mines.trigger;
    const auto solid = [&](std::uint32_t i) -> Mover {
        if (i < first_ship) return world.rocks[i].mover();
        return i < first_mine ? census_[i - first_ship].mover
                              : Mover{world.mines[i - first_mine].at, {}, trigger};
    };

    ShortlistFor<decltype(percept.solids)> solids;
    ShortlistFor<decltype(percept.allies)> allies;
    ShortlistFor<decltype(percept.shots)> shots;
    rocks_.for_each_within(self.at, hazard_range, [&](std::uint32_t i) {
        note(solids, i, world.rocks[i].mover(), hazard_range);
    });
    const auto is_in_the_way = [&](const NearbyShips::NearbyShip& other) {
        return other.squared_distance <= hazard_range * hazard_range &&
               !census_[other.ship].is_mounted && !ship.mount;
    };
    for (const NearbyShips::NearbyShip& foe : company.foes) {
        if (is_in_the_way(foe))
            note(solids, first_ship + foe.ship, census_[foe.ship].mover, hazard_range);
    }
    for (const NearbyShips::NearbyShip& mate : company.mates) {
        if (!is_in_the_way(mate)) continue;
        // A fixture never moves aside, so even an allied one is an obstacle.
        if (const ShipIndex::ShipSummary& other = census_[mate.ship]; other.is_fixture) {
            note(solids, first_ship + mate.ship, other.mover, hazard_range);
        } else {
            note(allies, mate.ship, other.mover, 2 * near_miss);
        }
    }
    const float reach = length(self.velocity) * hazard_seconds + self.radius + near_miss + 1;
    mines_.for_each_within(self.at, reach + trigger, [&](std::uint32_t i) {
        if (world.mines[i].owner.team != ship.team)
            note(solids, first_mine + i, solid(first_mine + i), near_miss);
    });
    SmallVector<std::uint32_t, 256> hostile;
    shots_.for_each_within(self.at, hazard_range, [&](std::uint32_t i) {
        *hostile.room_for(1) = i;
        hostile.wrote(world.shots[i].owner.team != ship.team ? 1 : 0);
    });
    keep_lowest(hostile, most_shots_judged, [&](std::uint32_t i) {
        return length_squared(torus.displacement(self.at, world.shots[i].mover.at));
    });
    for (const std::uint32_t i : hostile) note(shots, i, world.shots[i].mover, near_miss);

    for (const std::uint32_t i : solids.indices()) percept.solids.push_back(solid(i));
    for (const ShipIndex::ShipNumber i : allies.indices())
        percept.allies.push_back(census_[i].mover);
    for (const std::uint32_t i : shots.indices()) percept.shots.push_back(world.shots[i].mover);
    note_bombs(ship, self, reach, percept);
}

void PerceptionSystem::note_bombs(const Ship& ship, const Mover& self, float reach,
                                  Percept& percept) const {
    const Torus& torus = world_->torus;
    for (const Bomb& bomb : world_->bombs) {
        const Mover blast{bomb.at, {}, bomb.radius};
        if (torus.distance(self.at, bomb.at) >= reach + bomb.radius || bomb.spares(ship)) continue;
        const float gap =
            ai::closest_distance(torus, self, blast, hazard_seconds) - blast.radius - self.radius;
        if (!percept.bombs.full() && gap < near_miss && !is_walled_off(ship, bomb.at))
            percept.bombs.push_back({blast, bomb.explodes});
    }
}

void PerceptionSystem::note_flockmates(const Ship& ship, const SenseParams& senses,
                                       const NearbyShips& company, Percept& percept) const {
    TopK<Percept::most_flockmates> mates;
    for (const auto [i, squared] : company.mates) {
        if (squared <= senses.neighbours * senses.neighbours && census_[i].type == ship.type &&
            !is_walled_off(ship, census_[i].mover.at))
            mates.offer(std::sqrt(squared), i);
    }
    for (const ShipIndex::ShipNumber i : mates.indices())
        percept.flockmates.push_back(census_[i].mover);
}

}  // namespace toroids

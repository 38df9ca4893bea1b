// The part of PerceptionSystem that finds what a ship must avoid, and its flockmates.
#include "brains/senses/perception.hpp"
#include "sim/top_k.hpp"
#include "toroids/ai/space/prediction.hpp"

namespace toroids {
namespace {

constexpr float hazard_seconds = 1.5f;
constexpr float near_miss_gap = 70;
constexpr std::size_t max_shots_considered = 64;  // Only the nearest shots are considered.

template <class List>
using NearestHazards = TopK<List::capacity()>;

}  // namespace

void PerceptionSystem::collect_hazards(const Ship& ship, const NearbyShips& nearby,
                                       Percept& percept) const {
    const World& world = *world_;
    const Space space = world.space;
    const Mover self = mover_of(ship, *content_);
    const auto gap_to = [&](const Mover& other) {
        return ai::closest_distance(
                   space, self, other,
                   clamp_prediction_seconds(space, other.velocity, hazard_seconds)) -
               other.radius - self.radius;
    };
    const auto consider = [&](auto& list, std::uint32_t index, const Mover& mover, float max_gap) {
        const float gap = gap_to(mover);
        list.insert(gap, index, !is_walled_off(ship, mover.at) && gap < max_gap);
    };
    // The obstacles share one range of indices: rocks, then ships, then mines.
    const auto first_ship = static_cast<std::uint32_t>(world.rocks.size());
    const auto first_mine = first_ship + static_cast<std::uint32_t>(world.ships.size());
    const float trigger = content_->assets.rules.mines.trigger;
    const auto obstacle_at = [&](std::uint32_t i) -> Mover {
        if (i < first_ship) return world.rocks[i].mover();
        return i < first_mine ? ship_index_[i - first_ship].mover
                              : Mover{world.mines[i - first_mine].at, {}, trigger};
    };

    NearestHazards<decltype(percept.obstacles)> obstacles;
    NearestHazards<decltype(percept.allies)> allies;
    NearestHazards<decltype(percept.shots)> shots;
    rocks_.for_each_within(self.at, hazard_range, [&](std::uint32_t i) {
        consider(obstacles, i, world.rocks[i].mover(), hazard_range);
    });
    const auto is_in_the_way = [&](const NearbyShips::NearbyShip& other) {
        return other.squared_distance <= hazard_range * hazard_range &&
               !ship_index_[other.ship].is_mounted && !ship.mount;
    };
    for (const NearbyShips::NearbyShip& enemy : nearby.enemies) {
        if (is_in_the_way(enemy))
            consider(obstacles, first_ship + enemy.ship, ship_index_[enemy.ship].mover,
                     hazard_range);
    }
    for (const NearbyShips::NearbyShip& ally : nearby.allies) {
        if (!is_in_the_way(ally)) continue;
        // A fixture never moves aside, so even an allied one is an obstacle.
        if (const ShipSpatialIndex::ShipSummary& other = ship_index_[ally.ship]; other.is_fixture) {
            consider(obstacles, first_ship + ally.ship, other.mover, hazard_range);
        } else {
            consider(allies, ally.ship, other.mover, 2 * near_miss_gap);
        }
    }
    const float reach = length(self.velocity) * hazard_seconds + self.radius + near_miss_gap + 1;
    mines_.for_each_within(self.at, reach + trigger, [&](std::uint32_t i) {
        if (world.mines[i].owner.team != ship.team)
            consider(obstacles, first_mine + i, obstacle_at(first_mine + i), near_miss_gap);
    });
    SmallVector<std::uint32_t, 256> hostile;
    shots_.for_each_within(self.at, hazard_range, [&](std::uint32_t i) {
        *hostile.room_for(1) = i;
        hostile.wrote(world.shots[i].owner.team != ship.team ? 1 : 0);
    });
    keep_lowest(hostile, max_shots_considered, [&](std::uint32_t i) {
        return length_squared(space.displacement(self.at, world.shots[i].mover.at));
    });
    for (const std::uint32_t i : hostile) consider(shots, i, world.shots[i].mover, near_miss_gap);

    for (const std::uint32_t i : obstacles.indices()) percept.obstacles.push_back(obstacle_at(i));
    for (const ShipSpatialIndex::IndexIntoShips i : allies.indices())
        percept.allies.push_back(ship_index_[i].mover);
    for (const std::uint32_t i : shots.indices()) percept.shots.push_back(world.shots[i].mover);
    collect_bombs(ship, self, reach, percept);
}

void PerceptionSystem::collect_bombs(const Ship& ship, const Mover& self, float reach,
                                     Percept& percept) const {
    const Space& space = world_->space;
    for (const Bomb& bomb : world_->bombs) {
        const Mover blast{bomb.at, {}, bomb.radius};
        if (space.distance(self.at, bomb.at) >= reach + bomb.radius || bomb.spares(ship)) continue;
        const float gap =
            ai::closest_distance(space, self, blast, hazard_seconds) - blast.radius - self.radius;
        if (!percept.bombs.full() && gap < near_miss_gap && !is_walled_off(ship, bomb.at))
            percept.bombs.push_back({blast, bomb.explodes_at});
    }
}

void PerceptionSystem::collect_flockmates(const Ship& ship, const SenseParams& senses,
                                          const NearbyShips& nearby, Percept& percept) const {
    TopK<Percept::max_flockmates> flockmates;
    for (const auto [i, squared] : nearby.allies) {
        if (squared <= senses.neighbours * senses.neighbours && ship_index_[i].type == ship.type &&
            !is_walled_off(ship, ship_index_[i].mover.at))
            flockmates.insert(std::sqrt(squared), i);
    }
    for (const ShipSpatialIndex::IndexIntoShips i : flockmates.indices())
        percept.flockmates.push_back(ship_index_[i].mover);
}

}  // namespace toroids

#include "sim/spawning/scatter.hpp"

#include "sim/spawning/spawn.hpp"
#include "sim/spawning/spawn_placement.hpp"
#include "sim/spawning/spawn_queue.hpp"

namespace toroids {
namespace {

void scatter(const StepContext& stage, ArenaOccupancy& occupancy, const SpawnDef& order) {
    if (!occupancy.has_room_for(order)) {
        stage.world.arrivals.push_back(
            {.what = order, .due = stage.world.now, .was_refused = true});
        return;
    }
    Random& random = stage.world.random;
    const Point at = stock_spot(stage, radius_of({.what = order}, stage.content));
    const Angle heading = wrapped(random.angle());
    const FloatRange speeds = stage.rules().rocks.speed;
    const float speed =
        std::holds_alternative<RockSpawn>(order) ? random.between(speeds.low, speeds.high) : 0;
    place(stage, occupancy, order, {at, direction(heading) * speed, heading});
}

// Whether the two count as the same kind when replenishing.
bool is_like(const SpawnDef& a, const SpawnDef& b) {
    return std::visit(Overloaded{[](RockSpawn, RockSpawn) { return true; },
                                 [](const ShipSpawn& x, const ShipSpawn& y) {
                                     return x.type == y.type && x.team == y.team;
                                 },
                                 [](PickupKind x, PickupKind y) { return x == y; },
                                 [](SquadDefId x, SquadDefId y) { return x == y; },
                                 [](const auto&, const auto&) { return false; }},
                      a, b);
}

// Counts the existing and pending entities of the same kind as `def`. A squad counts as the
// fraction of its ships that it has.
float count_like(const StepContext& stage, const ShipIndex& census, const SpawnDef& order) {
    const World& world = stage.world;
    const auto ships = [&](const ShipSpawn& wanted) {
        return static_cast<float>(std::ranges::count_if(world.ships, [&](const Ship& ship) {
            return !ship.squad && ship.type == wanted.type && ship.team == wanted.team;
        }));
    };
    const auto squads = [&](SquadDefId plan) {
        long count = 0;
        for (const SquadState& squad : world.squads) {
            if (squad.plan == plan)
                count += std::lround(census.strength(squad.id) * static_cast<float>(squad.full));
        }
        return static_cast<float>(count) /
               static_cast<float>(stage.content.level.squads[plan].ships.size());
    };
    const auto pickups = [&](PickupKind item) {
        return static_cast<float>(std::ranges::count(world.pickups, item, &Pickup::item));
    };
    const auto is_coming = [&](const PendingSpawn& arrival) {
        const auto* what = std::get_if<SpawnDef>(&arrival.what);
        return what != nullptr && !arrival.squad && is_like(*what, order);
    };
    return std::visit(Overloaded{[&](RockSpawn) { return static_cast<float>(world.rocks.size()); },
                                 ships, pickups, squads},
                      order) +
           static_cast<float>(std::ranges::count_if(world.arrivals, is_coming));
}

}  // namespace

void scatter_stock(const StepContext& stage) {
    ArenaOccupancy occupancy(stage);
    for (const WaveDef::SpawnGroup& group : stage.content.level.stock.groups) {
        for (int i = 0; i < group.count; ++i) scatter(stage, occupancy, group.what);
    }
}

void renew_stock(const StepContext& stage, const ShipIndex& census) {
    constexpr long most_at_once = 20;
    const LevelDef& level = stage.content.level;
    World& world = stage.world;
    if (!level.stock.renews || world.progress.outcome) return;
    // Handle one group per tick, which spreads the work and keeps the ship index valid.
    const std::vector<WaveDef::SpawnGroup>& groups = level.stock.groups;
    const SpawnDef& order = groups[static_cast<std::size_t>(world.now.count) % groups.size()].what;
    float wanted = 0;
    for (const WaveDef::SpawnGroup& group : groups)
        wanted += is_like(group.what, order) ? static_cast<float>(group.count) : 0;
    // Round to the nearest whole squad, so that the average population matches the target.
    long lacking = std::lround(wanted - count_like(stage, census, order));
    if (lacking <= 0) return;
    ArenaOccupancy occupancy(stage);
    for (lacking = std::min(lacking, most_at_once); lacking > 0; --lacking) {
        if (level.player) {
            send_for(stage, {.what = order, .due = world.now});
        } else {
            scatter(stage, occupancy, order);
        }
    }
}

}  // namespace toroids

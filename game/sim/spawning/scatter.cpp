#include "sim/spawning/scatter.hpp"

#include "sim/spawning/spawn.hpp"
#include "sim/spawning/spawn_placement.hpp"
#include "sim/spawning/spawn_queue.hpp"

namespace toroids {
namespace {

void scatter_one(const StepContext& context, ArenaOccupancy& occupancy, const SpawnDef& def) {
    if (!occupancy.has_room_for(def)) {
        context.world.pending_spawns.push_back(
            {.what = def, .due = context.world.now, .was_refused = true});
        return;
    }
    Random& random = context.world.random;
    const Point at = find_scatter_point(context, spawn_radius({.what = def}, context.content));
    const Angle heading = wrapped(random.angle());
    const FloatRange speeds = context.rules().rocks.speed;
    const float speed =
        std::holds_alternative<RockSpawn>(def) ? random.between(speeds.low, speeds.high) : 0;
    spawn_or_queue(context, occupancy, def, {at, direction(heading) * speed, heading});
}

// Whether the two count as the same kind when replenishing.
bool is_same_spawn_kind(const SpawnDef& a, const SpawnDef& b) {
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
float count_same_kind(const StepContext& context, const ShipSpatialIndex& index,
                      const SpawnDef& def) {
    const World& world = context.world;
    const auto ships = [&](const ShipSpawn& wanted) {
        return static_cast<float>(std::ranges::count_if(world.ships, [&](const Ship& ship) {
            return !ship.squad && ship.type == wanted.type && ship.team == wanted.team;
        }));
    };
    const auto squads = [&](SquadDefId def_id) {
        long long count = 0;
        for (const SquadState& squad : world.squads) {
            if (squad.def_id == def_id)
                count +=
                    std::llround(index.strength(squad.id) * static_cast<float>(squad.full_size));
        }
        return static_cast<float>(count) /
               static_cast<float>(context.content.level.squads[def_id].ships.size());
    };
    const auto pickups = [&](PickupKind item) {
        return static_cast<float>(std::ranges::count(world.pickups, item, &Pickup::item));
    };
    const auto is_pending = [&](const PendingSpawn& spawn) {
        const auto* what = std::get_if<SpawnDef>(&spawn.what);
        return what != nullptr && !spawn.squad && is_same_spawn_kind(*what, def);
    };
    return std::visit(Overloaded{[&](RockSpawn) { return static_cast<float>(world.rocks.size()); },
                                 ships, pickups, squads},
                      def) +
           static_cast<float>(std::ranges::count_if(world.pending_spawns, is_pending));
}

}  // namespace

void scatter_initial_spawns(const StepContext& context) {
    ArenaOccupancy occupancy(context);
    for (const WaveDef::SpawnGroup& group : context.content.level.stock.groups) {
        for (int i = 0; i < group.count; ++i) scatter_one(context, occupancy, group.def);
    }
}

void replenish_scattered(const StepContext& context, const ShipSpatialIndex& index) {
    constexpr long long max_per_tick = 20;
    const LevelDef& level = context.content.level;
    World& world = context.world;
    if (!level.stock.renews || world.progress.outcome) return;
    // Handle one group per tick, which spreads the work and keeps the ship index valid.
    const std::vector<WaveDef::SpawnGroup>& groups = level.stock.groups;
    const SpawnDef& def = groups[static_cast<std::size_t>(world.now.count) % groups.size()].def;
    float wanted = 0;
    for (const WaveDef::SpawnGroup& group : groups)
        wanted += is_same_spawn_kind(group.def, def) ? static_cast<float>(group.count) : 0;
    // Round to the nearest whole squad, so that the average population matches the target.
    long long shortfall = std::llround(wanted - count_same_kind(context, index, def));
    if (shortfall <= 0) return;
    ArenaOccupancy occupancy(context);
    for (shortfall = std::min(shortfall, max_per_tick); shortfall > 0; --shortfall) {
        if (level.player) {
            queue_spawn(context, {.what = def, .due = world.now});
        } else {
            scatter_one(context, occupancy, def);
        }
    }
}

}  // namespace toroids

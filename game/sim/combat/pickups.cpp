#include "sim/combat/pickups.hpp"

#include "sim/combat/call_outs.hpp"
#include "sim/combat/damage.hpp"
#include "sim/combat/mines.hpp"
#include "sim/combat/relays.hpp"
#include "sim/modes/scoring.hpp"
#include "sim/physics/terrain_forces.hpp"
#include "sim/spawning/arena_capacity.hpp"
#include "sim/top_k.hpp"
#include "sim/world/barriers.hpp"

namespace toroids {
namespace {

void apply_pickup(const StepContext& context, Ship& ship, const Pickup& pickup) {
    World& world = context.world;
    const PickupRules& rules = context.rules().pickups;

    const float seconds = to_seconds(rules.duration.at(index_of(pickup.item)));
    ship.add_boost(pickup.item,
                   world.now + to_ticks(seconds * type_of(ship, context.content).perks.boosts));
    ship.last_pickup = world.now;
    if (pickup.item == PickupKind::Shield) ship.shield = {};
    if (pickup.item == PickupKind::Repair) ship.health = type_of(ship, context.content).hull.health;
    if (pickup.item == PickupKind::Bomb)
        world.bombs.push_back({pickup.mover.at, ship.identity(), world.now + rules.bomb_fuse,
                               rules.bomb_fuse, rules.bomb_radius, rules.bomb_damage});
}

// A Wingman passes every pickup to its player, except a bomb, which is armed where it lies.
Ship& pickup_recipient(const StepContext& context, Ship& collector, const Pickup& pickup) {
    const Ship* lead = wingman_leader(context.world, context.content, collector);
    return lead != nullptr && pickup.item != PickupKind::Bomb
               ? *find_by_id(context.world.ships, lead->id)
               : collector;
}

// Whether an enemy of `collector` was close and flying straight at the pickup.
bool was_contested(const StepContext& context, const Ship& collector, const Pickup& pickup) {
    constexpr float min_alignment = 0.85f;
    return std::ranges::any_of(context.world.ships, [&](const Ship& enemy) {
        const Vec2 offset = context.world.space.displacement(enemy.body.at, pickup.mover.at);
        return enemy.team != collector.team && length(offset) < context.rules().bonus.steal_range &&
               dot(unit(offset), unit(enemy.body.velocity)) > min_alignment;
    });
}

// Returns the nearest ship that touches the pickup and would collect it, or null.
Ship* find_collector(const StepContext& context, const ShipSpatialIndex& index,
                     const Pickup& pickup) {
    World& world = context.world;
    const Mover& pickup_mover = pickup.mover;
    TopK<1> nearest;
    index.for_each_near(
        pickup_mover.at, pickup_mover.radius + index.largest_radius() + 1,
        [&](ShipSpatialIndex::IndexIntoShips i) {
            const Mover& ship = index[i].mover;
            const float gap =
                world.space.distance(ship.at, pickup_mover.at) - pickup_mover.radius - ship.radius;
            if (gap < 0 && would_collect(world, context.content, index, world.ships[i], pickup))
                nearest.insert(gap, i);
        });
    return nearest.best() ? &world.ships[*nearest.best()] : nullptr;
}

// The countermeasure `mined_pickups`. The mine lies beside the pickup, where it can be seen and
// shot. Returns true if one was laid.
bool try_to_mine_pickup(const StepContext& context, Point at, Vec2 side) {
    World& world = context.world;
    const float chance = context.rules().countermeasures.mined_pickups;
    if (chance == 0 || !world.random.chance(chance)) return false;
    const auto layer = std::ranges::find_if(
        world.ships, [&](const Ship& ship) { return context.content.level.is_hostile(ship.team); });
    if (layer == world.ships.end()) return false;
    const Vec2 offset =
        unit(side, {1, 0}) * (context.rules().pickups.radius + context.rules().mines.radius);
    lay_mine(context, *layer, world.space.moved(at, world.level_map->clip_to_walls(at, offset)));
    return true;
}

void explode_bomb(const StepContext& context, const Bomb& bomb) {
    World& world = context.world;
    context.emit(event::BombExploded{bomb.at, bomb.radius,
                                     bomb.is_smart ? std::optional(bomb.owner) : std::nullopt});
    const auto damage_to = [&](const Mover& victim) -> std::optional<DamageInfo> {
        const Vec2 offset = world.space.displacement(bomb.at, victim.at);
        if (length(offset) > bomb.radius + victim.radius ||
            !world.level_map->has_line_of_fire(bomb.at, offset))
            return std::nullopt;
        return DamageInfo{bomb.is_mine ? DamageCause::Mine : DamageCause::Blast, bomb.owner,
                          victim.at, unit(offset, {1, 0}), bomb.damage};
    };
    for (Rock& rock : world.rocks) {
        if (const auto damage = damage_to(rock.mover())) break_rock(context, rock, *damage);
    }
    for (Ship& ship : world.ships) {
        const auto damage = damage_to(mover_of(ship, context.content));
        if (damage && !bomb.spares(ship)) damage_ship(context, ship, *damage);
    }
    blast_walls(context, bomb.at, bomb.radius, bomb.damage);
}

}  // namespace

bool would_collect(const World& world, const GameContent& content, const ShipSpatialIndex& index,
                   const Ship& ship, const Pickup& pickup) {
    const Point at = pickup.mover.at;
    if (!type_of(ship, content).hull.scoop || !world.level_map->has_line_of_fire(ship.body.at, at))
        return false;
    if (pickup.owner)
        return ship.team != pickup.owner->team ||
               (ship.squad == pickup.owner->squad && world.now >= pickup.owner->vulnerable_at);
    if (ship.seat || pickup.item != PickupKind::Bomb) return true;
    constexpr float safety_factor = 1.4f;
    const float reach = safety_factor * content.assets.rules.pickups.bomb_radius;
    bool is_safe = true;
    index.for_each_near(at, reach, [&](ShipSpatialIndex::IndexIntoShips i) {
        is_safe = is_safe && (index[i].team != ship.team || index[i].id == ship.id);
    });
    return is_safe;
}

void spawn_pickup(const StepContext& context, PickupKind item, Point at, Vec2 velocity,
                  std::optional<Ticks> expires) {
    context.world.pickups.push_back({context.world.new_id<PickupId>(),
                                     item,
                                     {at, velocity, context.rules().pickups.radius},
                                     expires});
}

void drop_pickup(const StepContext& context, PickupKind item, Point at) {
    const PickupRules& rules = context.rules().pickups;
    const Vec2 drift = direction(context.world.random.angle()) * rules.drift;
    const bool is_mined = item != PickupKind::Relay && try_to_mine_pickup(context, at, drift);
    spawn_pickup(context, item, at, is_mined ? Vec2{} : drift, context.world.now + rules.lifetime);
}

void maybe_drop_pickup(const StepContext& context, float chance, Point at) {
    const PerPickupKind<float>& odds = context.rules().pickups.odds;
    Random& random = context.world.random;
    if (!random.chance(chance) || std::ranges::max(odds) == 0 || !has_room_for_drop(context))
        return;
    drop_pickup(context,
                static_cast<PickupKind>(random.weighted(odds, [](float weight) { return weight; })),
                at);
}

void collect_pickups(const StepContext& context, const ShipSpatialIndex& index) {
    World& world = context.world;
    for (Pickup& pickup : world.pickups) {
        pickup.mover = drift_one_tick(*world.level_map, pickup.mover);
        Ship* collector = find_collector(context, index, pickup);
        if (!collector) continue;
        Ship& owner = pickup_recipient(context, *collector, pickup);
        if (pickup.owner) {
            collect_relay(context, owner, pickup);
        } else {
            apply_pickup(context, owner, pickup);
        }
        context.emit(event::PickupCollected{collector->identity(), pickup.item, pickup.mover.at});
        if (!pickup.owner && collector->seat && was_contested(context, *collector, pickup))
            award_points(context, collector->seat, context.rules().bonus.steal, ScoreBonus::Steal,
                         pickup.mover.at);
        pickup.expires = world.now;
    }
    std::erase_if(world.pickups, [&](const Pickup& pickup) {
        return pickup.expires && *pickup.expires <= world.now;
    });
}

void explode_bombs(const StepContext& context) {
    const auto is_due = [&](const Bomb& bomb) { return bomb.explodes_at <= context.world.now; };
    for (const Bomb& bomb : context.world.bombs) {
        if (is_due(bomb)) explode_bomb(context, bomb);
    }
    std::erase_if(context.world.bombs, is_due);
}

}  // namespace toroids

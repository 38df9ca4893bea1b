#include "sim/combat/pickups.hpp"

#include "sim/combat/call_outs.hpp"
#include "sim/combat/damage.hpp"
#include "sim/combat/relays.hpp"
#include "sim/modes/scoring.hpp"
#include "sim/physics/terrain_forces.hpp"
#include "sim/spawning/arena_capacity.hpp"
#include "sim/top_k.hpp"

namespace toroids {
namespace {

void apply(const StepContext& stage, Ship& ship, const Pickup& pickup) {
    World& world = stage.world;
    const PickupRules& rules = stage.rules().pickups;

    const float seconds = to_seconds(rules.duration.at(index_of(pickup.item)));
    ship.boost(pickup.item,
               world.now + to_ticks(seconds * type_of(ship, stage.content).perks.boosts));
    ship.last_pickup = world.now;
    if (pickup.item == PickupKind::Shield) ship.shield = {};
    if (pickup.item == PickupKind::Repair) ship.health = type_of(ship, stage.content).hull.health;
    if (pickup.item == PickupKind::Bomb)
        world.bombs.push_back({pickup.mover.at, ship.owner(), world.now + rules.bomb_fuse,
                               rules.bomb_fuse, rules.bomb_radius, rules.bomb_damage});
}

// A Wingman passes every pickup to its player, except a bomb, which is armed where it lies.
Ship& beneficiary(const StepContext& stage, Ship& taker, const Pickup& pickup) {
    const Ship* lead = lead_of(stage.world, stage.content, taker);
    return lead != nullptr && pickup.item != PickupKind::Bomb
               ? *find_by_id(stage.world.ships, lead->id)
               : taker;
}

// Whether an enemy of `collector` was close and flying straight at the pickup.
bool was_contested(const StepContext& stage, const Ship& taker, const Pickup& pickup) {
    constexpr float straight = 0.85f;
    return std::ranges::any_of(stage.world.ships, [&](const Ship& rival) {
        const Vec2 way = stage.world.torus.displacement(rival.body.at, pickup.mover.at);
        return rival.team != taker.team && length(way) < stage.rules().bonus.steal_range &&
               dot(unit(way), unit(rival.body.velocity)) > straight;
    });
}

// Returns the nearest ship that touches the pickup and would collect it, or null.
Ship* taker_of(const StepContext& stage, const ShipIndex& census, const Pickup& pickup) {
    World& world = stage.world;
    const Mover& prize = pickup.mover;
    TopK<1> nearest;
    census.for_each_near(
        prize.at, prize.radius + census.largest_radius() + 1, [&](ShipIndex::ShipNumber i) {
            const Mover& ship = census[i].mover;
            const float gap = world.torus.distance(ship.at, prize.at) - prize.radius - ship.radius;
            if (gap < 0 && would_take(world, stage.content, census, world.ships[i], pickup))
                nearest.offer(gap, i);
        });
    return nearest.best() ? &world.ships[*nearest.best()] : nullptr;
}

void explode(const StepContext& stage, const Bomb& bomb) {
    World& world = stage.world;
    stage.report(event::BombExploded{bomb.at, bomb.radius,
                                     bomb.is_smart ? std::optional(bomb.owner) : std::nullopt});
    const auto blow_on = [&](const Mover& victim) -> std::optional<DamageInfo> {
        const Vec2 way = world.torus.displacement(bomb.at, victim.at);
        if (length(way) > bomb.radius + victim.radius || !world.chart->is_clear(bomb.at, way))
            return std::nullopt;
        return DamageInfo{bomb.is_mine ? DamageCause::Mine : DamageCause::Blast, bomb.owner,
                          victim.at, unit(way, {1, 0}), bomb.damage};
    };
    for (Rock& rock : world.rocks) {
        if (const auto blow = blow_on(rock.mover())) break_rock(stage, rock, *blow);
    }
    for (Ship& ship : world.ships) {
        const auto blow = blow_on(mover_of(ship, stage.content));
        if (blow && !bomb.spares(ship)) hurt_ship(stage, ship, *blow);
    }
}

}  // namespace

bool would_take(const World& world, const GameContent& content, const ShipIndex& census,
                const Ship& ship, const Pickup& pickup) {
    const Point at = pickup.mover.at;
    if (!type_of(ship, content).hull.scoop || !world.chart->is_clear(ship.body.at, at))
        return false;
    if (pickup.owner)
        return ship.team != pickup.owner->team ||
               (ship.squad == pickup.owner->squad && world.now >= pickup.owner->fragile);
    if (ship.seat || pickup.item != PickupKind::Bomb) return true;
    constexpr float to_be_safe = 1.4f;
    const float reach = to_be_safe * content.assets.rules.pickups.bomb_radius;
    bool is_safe = true;
    census.for_each_near(at, reach, [&](ShipIndex::ShipNumber i) {
        is_safe = is_safe && (census[i].team != ship.team || census[i].id == ship.id);
    });
    return is_safe;
}

void spawn_pickup(const StepContext& stage, PickupKind item, Point at, Vec2 velocity,
                  std::optional<Ticks> expires) {
    stage.world.pickups.push_back({stage.world.new_id<PickupId>(),
                                   item,
                                   {at, velocity, stage.rules().pickups.radius},
                                   expires});
}

void drop(const StepContext& stage, PickupKind item, Point at) {
    const PickupRules& rules = stage.rules().pickups;
    spawn_pickup(stage, item, at, direction(stage.world.random.angle()) * rules.drift,
                 stage.world.now + rules.lifetime);
}

void maybe_drop(const StepContext& stage, float chance, Point at) {
    const PerPickupKind<float>& odds = stage.rules().pickups.odds;
    Random& random = stage.world.random;
    if (!random.chance(chance) || std::ranges::max(odds) == 0 || !has_room_for_drop(stage)) return;
    drop(stage, static_cast<PickupKind>(random.weighted(odds, [](float weight) { return weight; })),
         at);
}

void collect_pickups(const StepContext& stage, const ShipIndex& census) {
    World& world = stage.world;
    for (Pickup& pickup : world.pickups) {
        pickup.mover = drifted(*world.chart, pickup.mover);
        Ship* taker = taker_of(stage, census, pickup);
        if (!taker) continue;
        Ship& owner = beneficiary(stage, *taker, pickup);
        if (pickup.owner) {
            take_relay(stage, owner, pickup);
        } else {
            apply(stage, owner, pickup);
        }
        stage.report(event::PickupCollected{taker->owner(), pickup.item, pickup.mover.at});
        if (!pickup.owner && taker->seat && was_contested(stage, *taker, pickup))
            award(stage, taker->seat, stage.rules().bonus.steal, ScoreBonus::Steal,
                  pickup.mover.at);
        pickup.expires = world.now;
    }
    std::erase_if(world.pickups, [&](const Pickup& pickup) {
        return pickup.expires && *pickup.expires <= world.now;
    });
}

void explode_bombs(const StepContext& stage) {
    const auto is_due = [&](const Bomb& bomb) { return bomb.explodes <= stage.world.now; };
    for (const Bomb& bomb : stage.world.bombs) {
        if (is_due(bomb)) explode(stage, bomb);
    }
    std::erase_if(stage.world.bombs, is_due);
}

}  // namespace toroids

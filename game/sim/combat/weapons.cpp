#include "sim/combat/weapons.hpp"

#include <algorithm>

#include "sim/combat/perks.hpp"
#include "sim/combat/stealth.hpp"
#include "sim/spawning/arena_capacity.hpp"

namespace toroids {
namespace {

constexpr float barrel_gap = 20;

// Returns the shot that is copied for every barrel in one firing.
Shot make_shot(const StepContext& context, const Ship& ship) {
    constexpr float charged_radius_factor = 2;
    const Ticks now = context.world.now;
    const ShipType& type = type_of(ship, context.content);
    const WeaponDef& weapon = type.weapon;
    const bool is_charged = is_capacitor_charged(ship, type, context.rules(), now);
    const int extra = is_charged ? type.perks.capacitor : 0;
    return {
        .mover = {.radius = weapon.radius * (is_charged ? charged_radius_factor : 1)},
        .owner = ship.identity(),
        .expires = now + weapon.life,
        .damage = weapon.damage * (1 + extra) + (is_ambushing(ship, now) ? type.perks.ambush : 0),
        .pierces =
            weapon.pierces + extra +
            (ship.has_boost(PickupKind::Pierce, now) ? context.rules().pickups.pierce_count : 0),
        .bounces = weapon.bounces,
        .homing = weapon.homing,
        .blast = weapon.blast,
        .parry = type.perks.parry,
        .wraps = weapon.wraps};
}

// A drone's shots score for its player, and may copy the player's gun.
void credit_to_drone_owner(const StepContext& context, PlayerSeat owner, Shot& shot) {
    shot.owner.seat = owner;
    const ShipType& type = *context.world.players[index_of(owner)].upgraded_type;
    if (type.perks.drone_copy == 0) return;
    shot.pierces += type.weapon.pierces;
    shot.bounces += type.weapon.bounces;
    shot.homing = std::max(shot.homing, type.weapon.homing);
    shot.blast = std::max(shot.blast, type.weapon.blast);
}

void fire_shots(const StepContext& context, const Ship& ship, Angle bearing) {
    World& world = context.world;
    const ShipType& type = type_of(ship, context.content);
    const WeaponDef& weapon = type.weapon;
    Shot shot = make_shot(context, ship);
    if (ship.drone_of) credit_to_drone_owner(context, *ship.drone_of, shot);
    const auto fire_barrels = [&](Angle mounting, int barrels, Angle off = {}) {
        const Vec2 out = direction(bearing + mounting);
        const Vec2 shot_direction = direction(bearing + mounting + off);
        for (int i = 0; i < barrels; ++i) {
            const float across = barrel_gap * (static_cast<float>(2 * i + 1 - barrels) / 2);
            Vec2 muzzle = world.level_map->clip_to_walls(
                ship.body.at, along(out, {muzzle_distance(type), across}));
            if (!shot.wraps && ai::cast_edges(world.space, {ship.body.at, muzzle}, world.origin))
                muzzle = {};
            shot.mover.at = world.space.moved(ship.body.at, muzzle);
            shot.mover.velocity =
                shot_direction * weapon.speed + ship.body.velocity * weapon.inherit;
            world.add_shot(shot);
            if (PlayerState* player = context.scoring_player(shot.owner.seat)) ++player->shots;
            context.count(ship.team, &TeamStatistics::shots);
            context.emit(
                event::WeaponFired{ship.identity(), shot.mover.at, angle_of(shot_direction)});
        }
    };
    const int fan = weapon.fan + (ship.has_boost(PickupKind::Spread, world.now) ? 1 : 0);
    const Angle step = weapon.fan > 0 ? weapon.fan_angle : context.rules().pickups.spread_angle;
    for (int i = -fan; i <= fan; ++i)
        fire_barrels({}, i == 0 ? weapon.barrels : 1, step * static_cast<float>(i));
    fire_barrels(ai::half_turn, weapon.rear_guns);
    for (const float side : {-90.0f, 90.0f}) fire_barrels(degrees(side), weapon.side_guns);
}

float fire_rate_factor(const StepContext& context, const Ship& ship) {
    const float boost = ship.has_boost(PickupKind::Rapid, context.world.now)
                            ? context.rules().pickups.rapid_factor
                            : 1;
    return boost * perk_fire_rate(context, ship);
}

void fire_weapon(const StepContext& context, Ship& ship, Angle bearing) {
    World& world = context.world;
    const WeaponDef& weapon = type_of(ship, context.content).weapon;
    switch (weapon.kind) {
        case WeaponDef::Kind::Gun: fire_shots(context, ship, bearing); return;
        case WeaponDef::Kind::Lunge:
            ship.body.velocity = direction(bearing) * std::min(weapon.speed, physics::speed_limit);
            break;
        case WeaponDef::Kind::Bomb: {
            const Vec2 toss = world.level_map->terrain().reach(
                {ship.body.at, direction(bearing) * weapon.toss}, 1);
            world.bombs.push_back({world.space.moved(ship.body.at, toss), ship.identity(),
                                   world.now + weapon.life, weapon.life, weapon.radius,
                                   weapon.damage});
            break;
        }
    }
    context.emit(event::WeaponFired{ship.identity(), ship.body.at, bearing});
}

// The countermeasure `shield_wait`: an enemy holds a wound-up attack until the shield drops.
bool waits_for_shield(const StepContext& context, const Ship& ship, Ticks held_for) {
    if (held_for >= context.rules().countermeasures.shield_wait ||
        !context.content.level.is_hostile(ship.team))
        return false;
    const Ship* player = context.world.nearest_player(ship.body.at);
    return player != nullptr && player->shield.raised;
}

// Returns true while the gun is reloading.
bool update_reload(GunState& gun, const WeaponDef& weapon, bool requested, Ticks now) {
    if (!gun.reloading_since && requested && gun.rounds_spent > 0) gun.reloading_since = now;
    if (gun.reloading_since && now - *gun.reloading_since >= weapon.reload) {
        gun.reloading_since.reset();
        gun.rounds_spent = 0;
    }
    return gun.reloading_since.has_value();
}

}  // namespace

void update_gun(const StepContext& context, Ship& ship, const Command& command) {
    const Ticks now = context.world.now;
    const WeaponDef& weapon = type_of(ship, context.content).weapon;
    GunState& gun = ship.gun;
    const bool aimed = command.aim && std::isfinite(command.aim->radians);
    const bool swivels = aimed && command.free_aim && ship.seat;
    const Angle arc = swivels ? weapon.swivel : weapon.traverse;
    const Angle off_nose = aimed ? turn_between(ship.body.angle, *command.aim) : Angle{};
    const Angle bearing = ship.body.angle + std::clamp(off_nose, -arc, arc);
    ship.aim = swivels ? std::optional(bearing) : std::nullopt;

    // A player has no reload key. Firing an empty gun reloads it.
    const bool wants_reload = command.ability == ShipAbility::Reload ||
                              (ship.seat && command.fire && is_magazine_empty(gun, weapon));
    if (update_reload(gun, weapon, wants_reload, now) || !command.fire ||
        is_magazine_empty(gun, weapon)) {
        gun.wind_up_since.reset();
        gun.burst_left = 0;
        return;
    }
    if (now < gun.ready_at) return;

    if (!gun.is_attacking()) {
        gun.wind_up_since = now;
        ship.has_wound_up = true;
        if (weapon.wind_up > Ticks{})
            context.emit(event::WindUpStarted{ship.identity(), ship.body.at});
    }
    if (gun.wind_up_since) {
        const Ticks held_for = now - *gun.wind_up_since - weapon.wind_up;
        if (held_for < Ticks{} || waits_for_shield(context, ship, held_for)) return;
        gun.wind_up_since.reset();
        gun.burst_left = weapon.burst;
    }

    if (!has_room_for_ordnance(context, ship.seat.has_value())) return;
    fire_weapon(context, ship, bearing);
    if (weapon.magazine > 0) ++gun.rounds_spent;

    const Ticks pause = --gun.burst_left > 0 ? weapon.interval : weapon.interval + weapon.rest;
    if (gun.burst_left == 0 || is_magazine_empty(gun, weapon)) gun.burst_ended_at = now;
    gun.ready_at = now + to_ticks(to_seconds(pause) / fire_rate_factor(context, ship));
}

}  // namespace toroids

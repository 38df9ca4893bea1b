#include "sim/combat/weapons.hpp"

#include <algorithm>

#include "sim/spawning/arena_capacity.hpp"

namespace toroids {
namespace {

constexpr float barrel_gap = 20;

// Returns the shot that is copied for every barrel in one firing.
Shot round_of(const StepContext& stage, const Ship& ship) {
    constexpr float charged_girth = 2;
    const Ticks now = stage.world.now;
    const ShipType& type = type_of(ship, stage.content);
    const WeaponDef& weapon = type.weapon;
    const bool is_charged = has_charge(ship, type, stage.rules(), now);
    const int extra = is_charged ? type.perks.capacitor : 0;
    return {.mover = {.radius = weapon.radius * (is_charged ? charged_girth : 1)},
            .owner = ship.owner(),
            .expires = now + weapon.life,
            .damage = weapon.damage * (1 + extra),
            .pierces = weapon.pierces + extra +
                       (ship.has(PickupKind::Pierce, now) ? stage.rules().pickups.pierce_count : 0),
            .bounces = weapon.bounces,
            .homing = weapon.homing,
            .blast = weapon.blast,
            .parry = type.perks.parry,
            .wraps = weapon.wraps};
}

void shoot(const StepContext& stage, const Ship& ship, Angle bearing) {
    World& world = stage.world;
    const ShipType& type = type_of(ship, stage.content);
    const WeaponDef& weapon = type.weapon;
    Shot shot = round_of(stage, ship);
    const auto loose = [&](Angle mounting, int barrels, Angle off = {}) {
        const Vec2 out = direction(bearing + mounting);
        const Vec2 course = direction(bearing + mounting + off);
        for (int i = 0; i < barrels; ++i) {
            const float across = barrel_gap * (static_cast<float>(2 * i + 1 - barrels) / 2);
            Vec2 muzzle =
                world.chart->short_of_walls(ship.body.at, along(out, {muzzle_of(type), across}));
            if (!shot.wraps && ai::cast_edges(world.torus, {ship.body.at, muzzle}, world.origin))
                muzzle = {};
            shot.mover.at = world.torus.moved(ship.body.at, muzzle);
            shot.mover.velocity = course * weapon.speed + ship.body.velocity * weapon.inherit;
            world.shots.push_back(shot);
            if (PlayerState* player = stage.tally(ship.seat)) ++player->shots;
            stage.report(event::WeaponFired{ship.owner(), shot.mover.at, angle_of(course)});
        }
    };
    const int fan = weapon.fan + (ship.has(PickupKind::Spread, world.now) ? 1 : 0);
    const Angle step = weapon.fan > 0 ? weapon.fan_angle : stage.rules().pickups.spread_angle;
    for (int i = -fan; i <= fan; ++i)
        loose({}, i == 0 ? weapon.barrels : 1, step * static_cast<float>(i));
    loose(ai::half_turn, weapon.rear_guns);
    for (const float side : {-90.0f, 90.0f}) loose(degrees(side), weapon.side_guns);
}

float haste_of(const StepContext& stage, const Ship& ship) {
    const float boost =
        ship.has(PickupKind::Rapid, stage.world.now) ? stage.rules().pickups.rapid_factor : 1;
    if (!ship.seat) return boost;
    const int steps = stage.world.players[index_of(*ship.seat)].multiplier() - 1;
    return boost * (1 + type_of(ship, stage.content).perks.daring * static_cast<float>(steps));
}

void launch(const StepContext& stage, Ship& ship, Angle bearing) {
    World& world = stage.world;
    const WeaponDef& weapon = type_of(ship, stage.content).weapon;
    switch (weapon.kind) {
        case WeaponDef::Kind::Gun: shoot(stage, ship, bearing); return;
        case WeaponDef::Kind::Lunge:
            ship.body.velocity = direction(bearing) * std::min(weapon.speed, physics::speed_limit);
            break;
        case WeaponDef::Kind::Bomb: {
            const Vec2 toss =
                world.chart->terrain().reach({ship.body.at, direction(bearing) * weapon.toss}, 1);
            world.bombs.push_back({world.torus.moved(ship.body.at, toss), ship.owner(),
                                   world.now + weapon.life, weapon.life, weapon.radius,
                                   weapon.damage});
            break;
        }
    }
    stage.report(event::WeaponFired{ship.owner(), ship.body.at, bearing});
}

// Returns true while the gun is reloading.
bool reload(GunState& gun, const WeaponDef& weapon, bool asked, Ticks now) {
    if (!gun.reloading && asked && gun.spent > 0) gun.reloading = now;
    if (gun.reloading && now - *gun.reloading >= weapon.reload) {
        gun.reloading.reset();
        gun.spent = 0;
    }
    return gun.reloading.has_value();
}

}  // namespace

void work_gun(const StepContext& stage, Ship& ship, const Command& command) {
    const Ticks now = stage.world.now;
    const WeaponDef& weapon = type_of(ship, stage.content).weapon;
    GunState& gun = ship.gun;
    const bool aimed = command.aim && std::isfinite(command.aim->radians);
    const bool swivels = aimed && command.free_aim && ship.seat;
    const Angle arc = swivels ? weapon.swivel : weapon.traverse;
    const Angle off_nose = aimed ? turn_between(ship.body.angle, *command.aim) : Angle{};
    const Angle bearing = ship.body.angle + std::clamp(off_nose, -arc, arc);
    ship.aim = swivels ? std::optional(bearing) : std::nullopt;

    // A player has no reload key. Firing an empty gun reloads it.
    const bool wants_reload =
        command.ability == Ability::Reload || (ship.seat && command.fire && is_empty(gun, weapon));
    if (reload(gun, weapon, wants_reload, now) || !command.fire || is_empty(gun, weapon)) {
        gun.charging.reset();
        gun.burst_left = 0;
        return;
    }
    if (now < gun.ready) return;

    if (!gun.is_attacking()) {
        gun.charging = now;
        ship.has_wound_up = true;
        if (weapon.wind_up > Ticks{})
            stage.report(event::WindUpStarted{ship.owner(), ship.body.at});
    }
    if (gun.charging) {
        if (now - *gun.charging < weapon.wind_up) return;
        gun.charging.reset();
        gun.burst_left = weapon.burst;
    }

    if (!has_room_for_ordnance(stage, ship.seat.has_value())) return;
    launch(stage, ship, bearing);
    if (weapon.magazine > 0) ++gun.spent;

    const Ticks pause = --gun.burst_left > 0 ? weapon.interval : weapon.interval + weapon.rest;
    if (gun.burst_left == 0 || is_empty(gun, weapon)) gun.finished = now;
    gun.ready = now + to_ticks(to_seconds(pause) / haste_of(stage, ship));
}

}  // namespace toroids

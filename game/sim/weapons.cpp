#include "sim/weapons.hpp"

#include "sim/damage.hpp"
#include "sim/physics/queries.hpp"
#include "toroids/ai/space/neighbour_grid.hpp"

namespace toroids {
namespace {

// A shot that meets a wall looks and sounds like a knock at this speed.
constexpr float wall_spark = 90;

void shoot(const Stage& stage, const Ship& ship, Angle bearing) {
    World& world = stage.world;
    const ShipType& type = type_of(ship, stage.content);
    const Weapon& weapon = type.weapon;
    const PickupRules& boosts = stage.rules().pickups;
    const Point muzzle =
        world.torus.moved(ship.body.at, direction(bearing) * (type.hull.shape.radius / 2));
    const int side_shots = ship.has(Item::Spread, world.now) ? 1 : 0;
    for (int i = -side_shots; i <= side_shots; ++i) {
        const Vec2 course = direction(bearing + boosts.spread_angle * static_cast<float>(i));
        world.shots.push_back(
            {.mover = {muzzle, course * weapon.speed + ship.body.velocity * weapon.inherit,
                       weapon.radius},
             .owner = ship.owner(),
             .expires = world.now + weapon.life,
             .damage = weapon.damage,
             .pierces = ship.has(Item::Pierce, world.now) ? boosts.pierce_count : 0});
        if (Player* player = stage.tally(ship.seat)) ++player->shots;
        stage.report(event::Fired{ship.owner(), muzzle, angle_of(course)});
    }
}

void launch(const Stage& stage, Ship& ship, Angle bearing) {
    World& world = stage.world;
    const Weapon& weapon = type_of(ship, stage.content).weapon;
    switch (weapon.kind) {
        case Weapon::Kind::Gun: shoot(stage, ship, bearing); return;
        case Weapon::Kind::Lunge:
            ship.body.velocity = direction(bearing) * std::min(weapon.speed, physics::speed_limit);
            break;
        case Weapon::Kind::Bomb: {
            const Vec2 toss =
                world.chart->terrain().reach({ship.body.at, direction(bearing) * weapon.toss}, 1);
            world.bombs.push_back({world.torus.moved(ship.body.at, toss), ship.owner(),
                                   world.now + weapon.life, weapon.life, weapon.radius,
                                   weapon.damage});
            break;
        }
    }
    stage.report(event::Fired{ship.owner(), ship.body.at, bearing});
}

// Returns whether the gun is out of action for it.
bool reload(Gun& gun, const Weapon& weapon, bool asked, Ticks now) {
    if (!gun.reloading && asked && gun.spent > 0) gun.reloading = now;
    if (gun.reloading && now - *gun.reloading >= weapon.reload) {
        gun.reloading.reset();
        gun.spent = 0;
    }
    return gun.reloading.has_value();
}

struct Strike {
    float when = 0;
    std::uint32_t id = 0;
    Rock* rock = nullptr;
    Ship* ship = nullptr;
};

// The rocks and ships, indexed for one tick's shots.
class Targets {
public:
    explicit Targets(const Stage& stage) : stage_(stage), grid_(stage.world.torus, 128) {
        std::vector<Point> centres;
        const auto add = [&](const Body& body, const Shape& shape) {
            centres.push_back(body.at);
            reach_ = std::max(reach_, shape.radius + length(body.velocity) * tick_seconds);
        };
        for (const Rock& rock : stage.world.rocks) add(rock.body, rock.shape);
        for (const Ship& ship : stage.world.ships)
            add(ship.body, shape_of(ship, stage.content, stage.world.now));
        grid_.rebuild(centres);
    }

    /// Everything in the shot's way this tick, nearest first.
    std::vector<Strike> in_path(const Shot& shot) {
        World& world = stage_.world;
        std::vector<Strike> strikes;
        const auto test = [&](Strike strike, const Body& body, const Shape& shape) {
            const auto when = strike.id == shot.last_hit
                                  ? std::nullopt
                                  : physics::sweep(world.torus, shot.mover, body, shape);
            if (when) strikes.push_back({*when, strike.id, strike.rock, strike.ship});
        };
        grid_.within(shot.mover.at,
                     reach_ + shot.mover.radius + length(shot.mover.velocity) * tick_seconds,
                     near_);
        for (const std::size_t i : near_) {
            if (i < world.rocks.size()) {
                Rock& rock = world.rocks[i];
                if (!rock.broken)
                    test({.id = static_cast<std::uint32_t>(rock.id), .rock = &rock}, rock.body,
                         rock.shape);
            } else if (Ship& ship = world.ships[i - world.rocks.size()];
                       ship.health > 0 && ship.team != shot.owner.team) {
                test({.id = static_cast<std::uint32_t>(ship.id), .ship = &ship}, ship.body,
                     shape_of(ship, stage_.content, world.now));
            }
        }
        std::ranges::stable_sort(strikes, {}, &Strike::when);
        return strikes;
    }

private:
    const Stage& stage_;
    ai::NeighbourGrid grid_;
    ai::NeighbourGrid::Indices near_;
    float reach_ = 0;
};

// Returns whether the shot flies on.
bool land(const Stage& stage, Shot& shot, const Strike& strike) {
    World& world = stage.world;
    const Blow blow{.cause = Cause::Shot,
                    .source = shot.owner,
                    .at = advanced(world.torus, shot.mover, strike.when * tick_seconds).at,
                    .direction = unit(shot.mover.velocity, {1, 0}),
                    .damage = shot.damage};
    if (Player* player = stage.tally(shot.owner.seat); player && shot.last_hit == 0) ++player->hits;
    shot.last_hit = strike.id;
    if (strike.rock) {
        break_rock(stage, *strike.rock, blow);
    } else {
        Ship& ship = *strike.ship;
        if (ship.is_shielded(world.now)) shot.pierces = 0;
        hurt_ship(stage, ship, blow);
        // Away from the wound, so that an off-centre hit knocks a ship out of the line of fire.
        const ShipType& shooter = stage.content.assets.ships[shot.owner.type];
        const float kick =
            shooter.weapon.kick *
            std::min(1.0f, shooter.hull.mass / type_of(ship, stage.content).hull.mass);
        ship.body.velocity += unit(world.torus.displacement(blow.at, ship.body.at)) * kick;
    }
    return shot.pierces-- > 0;
}

}  // namespace

void work_gun(const Stage& stage, Ship& ship, const Command& command) {
    const Ticks now = stage.world.now;
    const Weapon& weapon = type_of(ship, stage.content).weapon;
    Gun& gun = ship.gun;
    // A person has no reload key: pulling the trigger on an empty gun does it.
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
        if (weapon.wind_up > Ticks{}) stage.report(event::WoundUp{ship.owner(), ship.body.at});
    }
    if (gun.charging) {
        if (now - *gun.charging < weapon.wind_up) return;
        gun.charging.reset();
        gun.burst_left = weapon.burst;
    }

    const bool aimed = command.aim && std::isfinite(command.aim->radians);
    const Angle off_nose = aimed ? turn_between(ship.body.angle, *command.aim) : Angle{};
    launch(stage, ship, ship.body.angle + std::clamp(off_nose, -weapon.traverse, weapon.traverse));
    if (weapon.magazine > 0) ++gun.spent;
    const float haste = ship.has(Item::Rapid, now) ? stage.rules().pickups.rapid_factor : 1;
    const Ticks pause = --gun.burst_left > 0 ? weapon.interval : weapon.interval + weapon.rest;
    if (gun.burst_left == 0 || is_empty(gun, weapon)) gun.finished = now;
    gun.ready = now + to_ticks(to_seconds(pause) / haste);
}

void move_shots(const Stage& stage) {
    World& world = stage.world;
    if (world.shots.empty()) return;
    Targets targets(stage);
    for (Shot& shot : world.shots) {
        const Vec2 flight = shot.mover.velocity * tick_seconds;
        const auto wall =
            ai::cast_walls(world.torus, {shot.mover.at, flight}, 0, world.chart->walls());
        bool flies_on = true;
        for (const Strike& strike : targets.in_path(shot)) {
            if (flies_on && (!wall || strike.when <= wall->fraction))
                flies_on = land(stage, shot, strike);
        }
        if (wall && flies_on)
            stage.report(event::Bumped{world.torus.moved(shot.mover.at, flight * wall->fraction),
                                       wall_spark});
        if (wall || !flies_on) shot.expires = world.now;
        shot.mover = advanced(world.torus, shot.mover, tick_seconds);
    }
    std::erase_if(world.shots, [&](const Shot& shot) { return shot.expires <= world.now; });
}

}  // namespace toroids

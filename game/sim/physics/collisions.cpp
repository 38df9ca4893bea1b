#include "sim/physics/collisions.hpp"

#include "sim/combat/damage.hpp"

namespace toroids {
namespace {

// A slower impact makes no spark or sound.
constexpr float noticeable_speed = 25;

// An enemy cannot damage a player by collision before its first wind-up. Until then the player
// cannot damage it by collision either, except with the ram perk.
bool can_harm(const Ship& ship, const Ship& victim, bool rams) {
    if (ship.team == victim.team) return false;
    if (victim.seat) return ship.has_wound_up;
    return !ship.seat || victim.has_wound_up || rams;
}

void suffer(const StepContext& stage, ColliderOwner victim, ColliderOwner other,
            const physics::Impact& impact) {
    const Point centre = victim.ship ? victim.ship->body.at : victim.rock->body.at;
    const bool doubled =
        other.cause() != DamageCause::Wall && impact.speed >= stage.rules().impacts.double_speed;
    const int ram = other.ship != nullptr && other.ship->shield.raised
                        ? type_of(*other.ship, stage.content).perks.ram
                        : 0;
    const DamageInfo blow{
        .cause = other.cause(),
        .source = other.source(),
        .at = impact.at,
        .direction = unit(stage.world.torus.displacement(impact.at, centre), {1, 0}),
        .damage = std::max(ram, doubled ? 2 : 1)};
    if (victim.ship != nullptr &&
        (other.ship == nullptr || can_harm(*other.ship, *victim.ship, ram > 0)))
        hurt_ship(stage, *victim.ship, blow);
    // The smallest rocks shatter on a hull. Larger ones are only pushed, unless they are rammed.
    if (victim.rock != nullptr && other.ship != nullptr && (victim.rock->size == 1 || ram > 0))
        break_rock(stage, *victim.rock, blow);
}

}  // namespace

DamageCause ColliderOwner::cause() const {
    if (ship) return DamageCause::Ship;
    return rock ? DamageCause::Rock : DamageCause::Wall;
}

std::optional<ShipIdentity> ColliderOwner::source() const {
    if (ship) return ship->owner();
    return rock != nullptr && rock->hurled ? std::optional(rock->hurled->first) : std::nullopt;
}

void move_bodies(const StepContext& stage, CollisionScratch& memory) {
    World& world = stage.world;
    const GameRules& rules = stage.rules();
    auto& [engine, colliders, parties] = memory;
    colliders.clear();
    parties.clear();
    for (Rock& rock : world.rocks) {
        if (rock.broken) continue;
        colliders.push_back({.body = &rock.body,
                             .shape = &rock.shape,
                             .mass = rock.shape.area * rules.rocks.density,
                             .bounce = rules.rocks.bounce,
                             .ghost = !rules.rocks.collide});
        parties.push_back({.rock = &rock});
    }
    for (Ship& ship : world.ships) {
        if (ship.health <= 0 || ship.mount) continue;
        colliders.push_back({.body = &ship.body,
                             .shape = &shape_of(ship, stage.content, world.now),
                             .mass = type_of(ship, stage.content).hull.mass,
                             .bounce = rules.impacts.ship_bounce,
                             .spins = false});
        parties.push_back({.ship = &ship});
    }

    for (const physics::Impact& impact : engine.advance(colliders, *world.wall_pieces)) {
        if (impact.speed >= noticeable_speed)
            stage.report(event::BodiesBumped{impact.at, impact.speed});
        if (!impact.second) {
            if (impact.speed >= rules.impacts.wall_speed)
                suffer(stage, parties[impact.first], {}, impact);
            continue;
        }
        // In a stalemate any contact damages a player, who could otherwise hide in a rock's notch
        // for ever.
        const Ship* ship = parties[*impact.second].ship;
        const bool lurking = world.progress.restless && ship != nullptr && ship->seat;
        if (impact.speed < rules.impacts.harmful_speed && !lurking) continue;
        suffer(stage, parties[impact.first], parties[*impact.second], impact);
        suffer(stage, parties[*impact.second], parties[impact.first], impact);
    }
}

}  // namespace toroids

#include "sim/physics/collisions.hpp"

#include "sim/combat/damage.hpp"

namespace toroids {
namespace {

// A slower impact makes no spark or sound.
constexpr float min_bump_speed = 25;

// An enemy cannot damage a player by collision before its first wind-up. Until then the player
// cannot damage it by collision either, except with the ram perk. Rival players damage each other.
bool can_harm(const Ship& ship, const Ship& victim, bool rams) {
    if (ship.team == victim.team) return false;
    if (victim.seat) return ship.has_wound_up || ship.seat;
    return !ship.seat || victim.has_wound_up || rams;
}

// Returns the hits that a ship's perks deal in a collision.
int ram_damage(const StepContext& context, const Ship& ship) {
    const PerkStats& perks = type_of(ship, context.content).perks;
    return std::max(ship.shield.raised ? perks.ram : 0,
                    context.world.now < ship.ramming_until ? perks.dash : 0);
}

// A dash ends at a ship that survives it, which would otherwise be hit again on every tick.
void end_dash_at(const StepContext& context, Ship* dasher, const Ship* victim) {
    if (dasher != nullptr && victim != nullptr && victim->health > 0 &&
        victim->team != dasher->team && type_of(*dasher, context.content).perks.dash > 0)
        dasher->ramming_until = std::min(dasher->ramming_until, context.world.now);
}

void apply_impact_damage(const StepContext& context, ColliderOwner victim, ColliderOwner other,
                         const physics::CollisionImpact& impact) {
    const Point centre = victim.ship ? victim.ship->body.at : victim.rock->body.at;
    const bool doubled =
        other.cause() != DamageCause::Wall && impact.speed >= context.rules().impacts.double_speed;
    const int ram = other.ship ? ram_damage(context, *other.ship) : 0;
    const DamageInfo damage{
        .cause = other.cause(),
        .source = other.source(),
        .at = impact.at,
        .direction = unit(context.world.space.displacement(impact.at, centre), {1, 0}),
        .damage = std::max(ram, doubled ? 2 : 1)};
    if (victim.ship != nullptr &&
        (other.ship == nullptr || can_harm(*other.ship, *victim.ship, ram > 0)))
        damage_ship(context, *victim.ship, damage);
    // The smallest rocks shatter on a hull. Larger ones are only pushed, unless they are rammed.
    if (victim.rock != nullptr && other.ship != nullptr && (victim.rock->size == 1 || ram > 0))
        break_rock(context, *victim.rock, damage);
    end_dash_at(context, other.ship, victim.ship);
}

}  // namespace

DamageCause ColliderOwner::cause() const {
    if (ship) return DamageCause::Ship;
    return rock ? DamageCause::Rock : DamageCause::Wall;
}

std::optional<ShipIdentity> ColliderOwner::source() const {
    if (ship) return ship->identity();
    return rock != nullptr && rock->shoved_by ? std::optional(rock->shoved_by->first)
                                              : std::nullopt;
}

void move_bodies(const StepContext& context, CollisionScratch& scratch) {
    World& world = context.world;
    const GameRules& rules = context.rules();
    auto& [engine, colliders, owners] = scratch;
    colliders.clear();
    owners.clear();
    for (Rock& rock : world.rocks) {
        if (rock.broken) continue;
        colliders.push_back({.body = &rock.body,
                             .shape = &rock.shape,
                             .mass = rock.shape.area * rules.rocks.density,
                             .bounce = rules.rocks.bounce,
                             .ghost = !rules.rocks.collide});
        owners.push_back({.rock = &rock});
    }
    for (Ship& ship : world.ships) {
        if (ship.health <= 0 || ship.mount) continue;
        colliders.push_back({.body = &ship.body,
                             .shape = &shape_of(ship, context.content, world.now),
                             .mass = type_of(ship, context.content).hull.mass,
                             .bounce = rules.impacts.ship_bounce,
                             .spins = false});
        owners.push_back({.ship = &ship});
    }

    for (const physics::CollisionImpact& impact : engine.advance(colliders, *world.wall_pieces)) {
        if (impact.speed >= min_bump_speed)
            context.emit(event::BodiesBumped{impact.at, impact.speed});
        if (!impact.second) {
            if (impact.speed < rules.impacts.wall_speed) continue;
            apply_impact_damage(context, owners[impact.first], {}, impact);
            // An enemy's ram ends at a wall, which would otherwise hurt it again on every tick.
            if (Ship* rammer = owners[impact.first].ship; rammer != nullptr && !rammer->seat)
                rammer->ramming_until = std::min(rammer->ramming_until, world.now);
            continue;
        }
        // In a stalemate any contact damages a player, who could otherwise hide in a rock's notch
        // for ever.
        const Ship* ship = owners[*impact.second].ship;
        const bool is_stalling_player =
            world.progress.is_stalemate && ship != nullptr && ship->seat;
        if (impact.speed < rules.impacts.harmful_speed && !is_stalling_player) continue;
        apply_impact_damage(context, owners[impact.first], owners[*impact.second], impact);
        apply_impact_damage(context, owners[*impact.second], owners[impact.first], impact);
    }
}

}  // namespace toroids

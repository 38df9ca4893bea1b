#include "sim/combat/gadgets.hpp"

#include "sim/combat/mines.hpp"
#include "sim/spawning/arena_capacity.hpp"
#include "sim/spawning/spawn_queue.hpp"

namespace toroids {
namespace {

// The largest angle between a shoved rock's course and the direction from the ship to the rock.
constexpr Angle max_shove_angle = degrees(50);
// A ship stops launching while its team has this many batches of the launched type alive.
constexpr int max_launched_batches = 2;

Ship* targeted_ally(const StepContext& context, const Ship& ship, const Target& target) {
    const auto* id = std::get_if<ShipId>(&target);
    Ship* other = id ? find_by_id(context.world.ships, *id) : nullptr;
    return other != nullptr && other != &ship && other->team == ship.team && other->health > 0
               ? other
               : nullptr;
}

bool has_valid_target(const StepContext& context, const Ship& ship, const GadgetUse& use) {
    const Ship* ally = targeted_ally(context, ship, use.target);
    switch (gadget_def(use.gadget).target) {
        case GadgetTargetKind::None: break;
        case GadgetTargetKind::Ally: return ally != nullptr;
        case GadgetTargetKind::Depot:
            return ally != nullptr && type_of(*ally, context.content).hull.depot;
        case GadgetTargetKind::Rock: return std::holds_alternative<RockId>(use.target);
        case GadgetTargetKind::Place: return std::holds_alternative<Point>(use.target);
    }
    return true;
}

bool is_target_in_range(const StepContext& context, const Ship& ship, const GadgetUse& use) {
    if (gadget_def(use.gadget).target == GadgetTargetKind::None) return true;
    const World& world = context.world;
    const auto target = locate_target(world, context.content, use.target);
    return target && world.level_map->has_line_of_fire(ship.body.at, target->at) &&
           world.space.distance(ship.body.at, target->at) - target->radius -
                   mover_of(ship, context.content).radius <=
               context.rules().gadget(use.gadget).range;
}

void repair_ship(const StepContext& context, Ship& ship, int hits) {
    ship.health = std::min(ship.health + hits, type_of(ship, context.content).hull.health);
}

void resupply(Ship& ship) {
    ship.gun.rounds_spent = 0;
    ship.gun.reloading_since.reset();
    ship.energy = 1;
}

void shove_rock(const StepContext& context, const Ship& ship, Rock& rock,
                std::optional<Angle> aim) {
    const GadgetRules& rules = context.rules().gadget(Gadget::Shove);
    rock.body.velocity =
        shove_direction(context.world.space, ship.body.at, rock.body.at, aim) * rules.speed;
    rock.shoved_by = {ship.identity(), context.world.now + rules.lasts};
}

// The charge explodes at the rock's predicted position.
void plant_charge(const StepContext& context, const Ship& ship, const Mover& rock) {
    World& world = context.world;
    const GadgetRules& rules = context.rules().gadget(Gadget::Charge);
    if (!has_room_for_ordnance(context, ship.seat.has_value())) return;
    const Vec2 drift =
        world.level_map->clip_to_walls(rock.at, rock.velocity * to_seconds(rules.lasts));
    world.bombs.push_back({world.space.moved(rock.at, drift), ship.identity(),
                           world.now + rules.lasts, rules.lasts, rules.radius, rules.amount});
}

void launch_ships(const StepContext& context, const Ship& ship) {
    const World& world = context.world;
    const ShipType& type = type_of(ship, context.content);
    const int batch = context.rules().gadget(Gadget::Launch).amount;
    const auto flying = std::ranges::count_if(world.ships, [&](const Ship& other) {
        return other.team == ship.team && other.type == type.abilities.launches;
    });
    for (int i = 0; i < batch && flying + i < std::ptrdiff_t{max_launched_batches} * batch; ++i) {
        const Angle out = ship.body.angle + degrees(110 + 140 * (static_cast<float>(i) + 0.5f) /
                                                              static_cast<float>(batch));
        const Vec2 offset = world.level_map->terrain().reach(
            {ship.body.at, direction(out) * (1.4f * type.hull.shape.radius)}, 1);
        queue_spawn(context,
                    {.what = ShipSpawn{*type.abilities.launches, ship.team},
                     .due = world.now,
                     .pose = SpawnPose{world.space.moved(ship.body.at, offset), wrapped(out)},
                     .sortie = ship.sortie});
    }
}

void apply_gadget(const StepContext& context, Ship& ship, const GadgetUse& use,
                  std::optional<Angle> aim) {
    World& world = context.world;
    const GadgetRules& rules = context.rules().gadget(use.gadget);
    const Mover target =
        locate_target(world, context.content, use.target).value_or(Mover{ship.body.at});
    Ship* ally = targeted_ally(context, ship, use.target);
    ship.energy -= rules.energy;
    switch (use.gadget) {
        case Gadget::Dock:
            resupply(ship);
            repair_ship(context, ship, rules.amount);
            break;
        case Gadget::Shove:
            shove_rock(context, ship, *find_by_id(world.rocks, std::get<RockId>(use.target)), aim);
            break;
        case Gadget::Mine: lay_mine(context, ship, target.at); break;
        case Gadget::Charge: plant_charge(context, ship, target); break;
        case Gadget::Mend: repair_ship(context, *ally, rules.amount); break;
        case Gadget::Shield: ally->add_boost(PickupKind::Shield, world.now + rules.lasts); break;
        case Gadget::Supply: resupply(*ally); break;
        case Gadget::Launch: launch_ships(context, ship); break;
        case Gadget::Ram: ship.ramming_until = world.now + rules.lasts; break;
    }
    context.emit(event::GadgetUsed{ship.identity(), use.gadget, ship.body.at, target.at});
}

// A target point may move during the wind-up. A target rock or ship must stay the same.
bool is_same_gadget_use(const GadgetUse& use, const GadgetUse& before) {
    return use.gadget == before.gadget &&
           (use.target == before.target || std::holds_alternative<Point>(use.target));
}

}  // namespace

bool can_use_gadget(const Ship& ship, const ShipType& type, const GameRules& rules, Gadget gadget) {
    return type.abilities.gadgets.at(index_of(gadget)) &&
           ship.energy >= rules.gadget(gadget).energy;
}

Vec2 shove_direction(const Space& space, Point ship, Point rock, std::optional<Angle> aim) {
    const Angle away = space.bearing(ship, rock);
    const Angle off = aim && std::isfinite(aim->radians) ? turn_between(away, *aim) : Angle{};
    return direction(away + std::clamp(off, -max_shove_angle, max_shove_angle));
}

std::optional<Mover> locate_target(const World& world, const GameContent& content,
                                   const Target& target) {
    using OptionalMover = std::optional<Mover>;
    return std::visit(Overloaded{[](std::monostate) { return OptionalMover(); },
                                 [](Point at) { return OptionalMover(Mover{at}); },
                                 [&](RockId id) {
                                     const Rock* rock = find_by_id(world.rocks, id);
                                     return rock ? OptionalMover(rock->mover()) : OptionalMover();
                                 },
                                 [&](ShipId id) {
                                     const Ship* ship = find_by_id(world.ships, id);
                                     return ship ? OptionalMover(mover_of(*ship, content))
                                                 : OptionalMover();
                                 },
                                 [&](PickupId id) {
                                     const Pickup* pickup = find_by_id(world.pickups, id);
                                     return pickup ? OptionalMover(pickup->mover) : OptionalMover();
                                 }},
                      target);
}

void update_gadget(const StepContext& context, Ship& ship, const Command& command) {
    const Ticks now = context.world.now;
    const ShipType& type = type_of(ship, context.content);
    ship.energy = std::min(1.0f, ship.energy + tick_seconds / type.abilities.energy_recharge);
    const auto& use = command.gadget_use;
    if (!use || !can_use_gadget(ship, type, context.rules(), use->gadget) ||
        !has_valid_target(context, ship, *use) || !is_target_in_range(context, ship, *use)) {
        ship.gadget_wind_up.reset();
        return;
    }
    if (!ship.gadget_wind_up || !is_same_gadget_use(*use, ship.gadget_wind_up->use)) {
        ship.gadget_wind_up = {*use, now};
        ship.has_wound_up = true;
        context.emit(event::WindUpStarted{ship.identity(), ship.body.at, use->gadget});
    }
    ship.gadget_wind_up->use = *use;
    ship.gadget_wind_up->aim = command.aim;
    if (now - ship.gadget_wind_up->since < context.rules().gadget(use->gadget).wind_up) return;
    ship.gadget_wind_up.reset();
    ship.last_gadget_use = {use->gadget, now};
    apply_gadget(context, ship, *use, command.aim);
}

}  // namespace toroids

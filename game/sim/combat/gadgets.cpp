#include "sim/combat/gadgets.hpp"

#include "sim/combat/mines.hpp"
#include "sim/spawning/arena_capacity.hpp"
#include "sim/spawning/spawn_queue.hpp"

namespace toroids {
namespace {

// The largest angle between a shoved rock's course and the direction from the ship to the rock.
constexpr Angle widest_shove = degrees(50);
// A ship stops launching while its team has this many batches of the launched type alive.
constexpr int batches_in_flight = 2;

Ship* ally_of(const StepContext& stage, const Ship& ship, const Target& target) {
    const auto* id = std::get_if<ShipId>(&target);
    Ship* other = id ? find_by_id(stage.world.ships, *id) : nullptr;
    return other != nullptr && other != &ship && other->team == ship.team && other->health > 0
               ? other
               : nullptr;
}

bool suits(const StepContext& stage, const Ship& ship, const GadgetUse& use) {
    const Ship* ally = ally_of(stage, ship, use.target);
    switch (gadget_def(use.gadget).target) {
        case GadgetTarget::None: break;
        case GadgetTarget::Ally: return ally != nullptr;
        case GadgetTarget::Depot:
            return ally != nullptr && type_of(*ally, stage.content).hull.depot;
        case GadgetTarget::Rock: return std::holds_alternative<RockId>(use.target);
        case GadgetTarget::Place: return std::holds_alternative<Point>(use.target);
    }
    return true;
}

bool is_in_reach(const StepContext& stage, const Ship& ship, const GadgetUse& use) {
    if (gadget_def(use.gadget).target == GadgetTarget::None) return true;
    const World& world = stage.world;
    const auto target = locate(world, stage.content, use.target);
    return target && world.chart->is_clear(ship.body.at, target->at) &&
           world.torus.distance(ship.body.at, target->at) - target->radius -
                   mover_of(ship, stage.content).radius <=
               stage.rules().gadget(use.gadget).range;
}

void mend(const StepContext& stage, Ship& ship, int hits) {
    ship.health = std::min(ship.health + hits, type_of(ship, stage.content).hull.health);
}

void resupply(Ship& ship) {
    ship.gun.spent = 0;
    ship.gun.reloading.reset();
    ship.energy = 1;
}

void shove(const StepContext& stage, const Ship& ship, Rock& rock, std::optional<Angle> aim) {
    const GadgetRules& rules = stage.rules().gadget(Gadget::Shove);
    rock.body.velocity =
        shove_course(stage.world.torus, ship.body.at, rock.body.at, aim) * rules.speed;
    rock.hurled = {ship.owner(), stage.world.now + rules.lasts};
}

// The charge explodes at the rock's predicted position.
void set_charge(const StepContext& stage, const Ship& ship, const Mover& rock) {
    World& world = stage.world;
    const GadgetRules& rules = stage.rules().gadget(Gadget::Charge);
    if (!has_room_for_ordnance(stage, ship.seat.has_value())) return;
    const Vec2 drift =
        world.chart->short_of_walls(rock.at, rock.velocity * to_seconds(rules.lasts));
    world.bombs.push_back({world.torus.moved(rock.at, drift), ship.owner(), world.now + rules.lasts,
                           rules.lasts, rules.radius, rules.amount});
}

void launch(const StepContext& stage, const Ship& ship) {
    const World& world = stage.world;
    const ShipType& type = type_of(ship, stage.content);
    const int batch = stage.rules().gadget(Gadget::Launch).amount;
    const auto flying = std::ranges::count_if(world.ships, [&](const Ship& other) {
        return other.team == ship.team && other.type == type.abilities.launches;
    });
    for (int i = 0; i < batch && flying + i < std::ptrdiff_t{batches_in_flight} * batch; ++i) {
        const Angle out = ship.body.angle + degrees(110 + 140 * (static_cast<float>(i) + 0.5f) /
                                                              static_cast<float>(batch));
        const Vec2 arm = world.chart->terrain().reach(
            {ship.body.at, direction(out) * (1.4f * type.hull.shape.radius)}, 1);
        send_for(stage, {.what = ShipSpawn{*type.abilities.launches, ship.team},
                         .due = world.now,
                         .berth = SpawnPose{world.torus.moved(ship.body.at, arm), wrapped(out)},
                         .sortie = ship.sortie});
    }
}

void apply_gadget(const StepContext& stage, Ship& ship, const GadgetUse& use,
                  std::optional<Angle> aim) {
    World& world = stage.world;
    const GadgetRules& rules = stage.rules().gadget(use.gadget);
    const Mover target = locate(world, stage.content, use.target).value_or(Mover{ship.body.at});
    Ship* ally = ally_of(stage, ship, use.target);
    ship.energy -= rules.energy;
    switch (use.gadget) {
        case Gadget::Dock:
            resupply(ship);
            mend(stage, ship, rules.amount);
            break;
        case Gadget::Shove:
            shove(stage, ship, *find_by_id(world.rocks, std::get<RockId>(use.target)), aim);
            break;
        case Gadget::Mine: lay_mine(stage, ship, target.at); break;
        case Gadget::Charge: set_charge(stage, ship, target); break;
        case Gadget::Mend: mend(stage, *ally, rules.amount); break;
        case Gadget::Shield: ally->boost(PickupKind::Shield, world.now + rules.lasts); break;
        case Gadget::Supply: resupply(*ally); break;
        case Gadget::Launch: launch(stage, ship); break;
        case Gadget::Ram: ship.ramming_until = world.now + rules.lasts; break;
    }
    stage.report(event::GadgetUsed{ship.owner(), use.gadget, ship.body.at, target.at});
}

// A target point may move during the wind-up. A target rock or ship must stay the same.
bool continues(const GadgetUse& use, const GadgetUse& before) {
    return use.gadget == before.gadget &&
           (use.target == before.target || std::holds_alternative<Point>(use.target));
}

}  // namespace

bool can_afford(const Ship& ship, const ShipType& type, const GameRules& rules, Gadget gadget) {
    return type.abilities.gadgets.at(index_of(gadget)) &&
           ship.energy >= rules.gadget(gadget).energy;
}

Vec2 shove_course(const Torus& torus, Point ship, Point rock, std::optional<Angle> aim) {
    const Angle away = torus.bearing(ship, rock);
    const Angle off = aim && std::isfinite(aim->radians) ? turn_between(away, *aim) : Angle{};
    return direction(away + std::clamp(off, -widest_shove, widest_shove));
}

std::optional<Mover> locate(const World& world, const GameContent& content, const Target& target) {
    using Found = std::optional<Mover>;
    return std::visit(Overloaded{[](std::monostate) { return Found(); },
                                 [](Point at) { return Found(Mover{at}); },
                                 [&](RockId id) {
                                     const Rock* rock = find_by_id(world.rocks, id);
                                     return rock ? Found(rock->mover()) : Found();
                                 },
                                 [&](ShipId id) {
                                     const Ship* ship = find_by_id(world.ships, id);
                                     return ship ? Found(mover_of(*ship, content)) : Found();
                                 },
                                 [&](PickupId id) {
                                     const Pickup* pickup = find_by_id(world.pickups, id);
                                     return pickup ? Found(pickup->mover) : Found();
                                 }},
                      target);
}

void work_gadget(const StepContext& stage, Ship& ship, const Command& command) {
    const Ticks now = stage.world.now;
    const ShipType& type = type_of(ship, stage.content);
    ship.energy = std::min(1.0f, ship.energy + tick_seconds / type.abilities.energy_recharge);
    const auto& use = command.use;
    if (!use || !can_afford(ship, type, stage.rules(), use->gadget) || !suits(stage, ship, *use) ||
        !is_in_reach(stage, ship, *use)) {
        ship.working.reset();
        return;
    }
    if (!ship.working || !continues(*use, ship.working->use)) {
        ship.working = {*use, now};
        ship.has_wound_up = true;
        stage.report(event::WindUpStarted{ship.owner(), ship.body.at, use->gadget});
    }
    ship.working->use = *use;
    ship.working->aim = command.aim;
    if (now - ship.working->since < stage.rules().gadget(use->gadget).wind_up) return;
    ship.working.reset();
    ship.last_use = {use->gadget, now};
    apply_gadget(stage, ship, *use, command.aim);
}

}  // namespace toroids

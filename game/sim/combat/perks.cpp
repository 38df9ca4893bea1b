#include "sim/combat/perks.hpp"

#include <algorithm>

#include "sim/combat/damage.hpp"
#include "sim/combat/escort_drones.hpp"
#include "sim/combat/mind_perks.hpp"
#include "sim/combat/mines.hpp"
#include "sim/combat/perk_context.hpp"
#include "sim/combat/stealth.hpp"
#include "sim/spawning/arena_capacity.hpp"
#include "sim/spawning/spawn.hpp"

namespace toroids {
namespace {

void decoy_perk(const PerkContext& perk) {
    Ship& ship = perk.ship;
    const Ticks now = perk.step.world.now;
    if (perk.stats.decoy == Ticks{} || now < ship.perks.decoy_ready) return;
    const auto* jump = perk.own_event<event::HyperspaceJumped>();
    if (jump == nullptr && !perk.has_begun_dash() &&
        perk.own_event<event::ShieldRaised>() == nullptr)
        return;
    ship.perks.decoy_ready = now + perk.stats.decoy;
    perk.spawns.push_back({{perk.step.content.assets.decoy_ship, ship.team},
                           {.body = {jump ? jump->from : perk.behind_ship(),
                                     {},
                                     wrapped(ship.body.angle + ai::half_turn)}}});
}

void nova_perk(const PerkContext& perk) {
    Ship& ship = perk.ship;
    if (perk.stats.nova == 0 || ship.shield.charge < perk.rules.nova_needs ||
        perk.own_event<event::ShieldRaised>() == nullptr)
        return;
    ship.shield.charge -= perk.rules.nova_cost;
    schedule_blast(perk.step, ship.identity(), ship.body.at, perk.stats.nova, 1);
}

// A dash stands in for a jump.
void jump_blast_perk(const PerkContext& perk) {
    if (perk.stats.jump_blast == 0) return;
    const auto blast_at = [&](Point at) {
        schedule_blast(perk.step, perk.ship.identity(), at, perk.stats.jump_blast,
                       perk.step.rules().pickups.bomb_damage);
    };
    if (perk.has_begun_dash() || perk.ship.ramming_until == perk.step.world.now)
        blast_at(perk.ship.body.at);
    if (const auto* jump = perk.own_event<event::HyperspaceJumped>()) {
        blast_at(jump->from);
        blast_at(jump->to);
    }
}

// Splinters start as having hit the body that they fly out of, so that they do not count towards
// accuracy.
void throw_splinters(const PerkContext& perk, int count, const RigidBody& source,
                     std::uint32_t source_id) {
    for (int i = 0; i < count && has_room_for_ordnance(perk.step, true); ++i) {
        const Angle out =
            source.angle + ai::full_turn * (static_cast<float>(i) / static_cast<float>(count));
        perk.step.world.add_shot({.mover = {source.at, direction(out) * perk.rules.splinter_speed,
                                            perk.type.weapon.radius},
                                  .owner = perk.ship.identity(),
                                  .expires = perk.step.world.now + perk.rules.splinter_life,
                                  .hit_ids = {source_id},
                                  .homing = perk.type.weapon.homing});
    }
}

void splinters_perk(const PerkContext& perk) {
    for (const Event& event : perk.step.events) {
        if (const Ship* wreck = perk.kill_in(event))
            throw_splinters(perk, perk.stats.splinters, wreck->body,
                            static_cast<std::uint32_t>(wreck->id));
        // A larger rock's fragments would only absorb the splinters.
        const auto* broken = std::get_if<event::RockDestroyed>(&event);
        if (broken != nullptr && perk.dealt(broken->damage) && broken->rock.size == 1)
            throw_splinters(perk, perk.stats.splinters, broken->rock.body,
                            static_cast<std::uint32_t>(broken->rock.id));
    }
}

void retaliate_perk(const PerkContext& perk) {
    Ship& ship = perk.ship;
    const Ticks now = perk.step.world.now;
    if (perk.stats.retaliate == 0 || !perk.was_struck() || now < ship.perks.retaliation_ready)
        return;
    ship.perks.retaliation_ready = now + perk.rules.retaliation_interval;
    throw_splinters(perk, perk.stats.retaliate, ship.body, static_cast<std::uint32_t>(ship.id));
}

void death_blast_perk(const PerkContext& perk) {
    if (perk.stats.death_blast == 0) return;
    for (const RigidBody& wreck : perk.kills())
        schedule_blast(perk.step, perk.ship.identity(), wreck.at, perk.stats.death_blast, 1);
}

void pulse_perk(const PerkContext& perk) {
    const World& world = perk.step.world;
    Ship& ship = perk.ship;
    if (perk.stats.pulse == 0 || world.now < ship.perks.pulse_ready) return;
    const auto is_inside = [&](const auto& thing) {
        return world.space.distance(thing.body.at, ship.body.at) < perk.stats.pulse;
    };
    if (std::ranges::none_of(world.rocks, is_inside) &&
        std::ranges::none_of(world.ships, [&](const Ship& other) {
            return other.team != ship.team && is_inside(other);
        }))
        return;
    ship.perks.pulse_ready = world.now + perk.rules.pulse_interval;
    schedule_blast(perk.step, ship.identity(), ship.body.at, perk.stats.pulse, 1);
}

// Missiles leave from alternate sides, at an angle from which they can still turn onto a target
// ahead.
void missiles_perk(const PerkContext& perk) {
    constexpr Angle launch_angle = degrees(32);
    constexpr Angle turn_rate = degrees(300);
    constexpr Ticks life{100};
    World& world = perk.step.world;
    Ship& ship = perk.ship;
    if (perk.stats.missiles == 0 || world.now < ship.perks.missile_ready ||
        world.now > ship.gun.ready_at || !has_room_for_ordnance(perk.step, true))
        return;
    const Ticks interval = std::max(Ticks{1}, to_ticks(1 / perk.stats.missiles));
    ship.perks.missile_ready = world.now + interval;
    const bool is_left = world.now.count / interval.count % 2 == 0;
    const Angle out = ship.aim.value_or(ship.body.angle) + (is_left ? -launch_angle : launch_angle);
    world.add_shot({.mover = {ship.body.at, direction(out) * perk.rules.missile_speed,
                              perk.type.weapon.radius},
                    .owner = ship.identity(),
                    .expires = world.now + life,
                    .damage = 2,
                    .hit_ids = {static_cast<std::uint32_t>(ship.id)},
                    .homing = turn_rate,
                    .blast = perk.rules.missile_blast,
                    .is_missile = true});
    perk.announce(event::PerkUsed::Kind::Missile, ship.body.at);
}

void siphon_perk(const PerkContext& perk) {
    if (perk.stats.siphon == 0) return;
    float& charge = perk.ship.shield.charge;
    charge = std::min(1.0f, charge + perk.stats.siphon * static_cast<float>(perk.kills().size()));
}

// Salvage is banked while the hull is whole, and regeneration is not.
void repair_perks(const PerkContext& perk) {
    constexpr float minutes_per_tick = tick_seconds / 60;
    Ship& ship = perk.ship;
    const bool is_damaged = ship.health < perk.type.hull.health;
    ship.perks.repair = std::min(
        1.0f, ship.perks.repair + perk.stats.salvage * static_cast<float>(perk.kills().size()) +
                  (is_damaged ? perk.stats.regeneration * minutes_per_tick : 0));
    if (ship.perks.repair < 1 || !is_damaged) return;
    ship.perks.repair = 0;
    ++ship.health;
    perk.step.emit(event::GadgetUsed{ship.identity(), Gadget::Mend, ship.body.at, ship.body.at});
}

void mines_perk(const PerkContext& perk) {
    Ship& ship = perk.ship;
    const Ticks now = perk.step.world.now;
    if (perk.stats.mines == 0 || ship.controls.thrust <= 0 || now < ship.perks.mine_ready) return;
    ship.perks.mine_ready = now + to_ticks(1 / perk.stats.mines);
    lay_mine(perk.step, ship, perk.behind_ship());
}

void magnet_perk(const PerkContext& perk) {
    World& world = perk.step.world;
    for (Pickup& pickup : world.pickups) {
        const Vec2 to_ship = world.space.displacement(pickup.mover.at, perk.ship.body.at);
        if (length(to_ship) < perk.stats.magnet &&
            world.level_map->has_line_of_fire(pickup.mover.at, to_ship))
            pickup.mover.at = world.space.moved(
                pickup.mover.at, limited(to_ship, perk.rules.magnet_speed * tick_seconds));
    }
}

// Each runs once a tick, in this order, for every player's ship.
constexpr std::array perk_effects{
    decoy_perk,       nova_perk,   jump_blast_perk, splinters_perk, retaliate_perk,
    death_blast_perk, pulse_perk,  missiles_perk,   siphon_perk,    repair_perks,
    mines_perk,       magnet_perk, drones_perk,     cloak_perk,     false_sighting_perk,
    turncoats_perk,   forgery_perk};

}  // namespace

void run_perks(const StepContext& context) {
    std::vector<PerkSpawn> spawns;
    for (Ship& ship : context.world.ships) {
        if (!ship.seat) continue;
        const PerkContext perk{context,
                               ship,
                               *ship.upgraded_type,
                               ship.upgraded_type->perks,
                               context.rules().upgrades.perks,
                               spawns};
        for (const auto effect : perk_effects) effect(perk);
    }
    if (spawns.empty()) return;
    // A ship that changes sides leaves, and a new one takes its place.
    std::erase_if(context.world.ships, [](const Ship& ship) { return ship.health <= 0; });
    for (const PerkSpawn& spawn : spawns) spawn_ship(context, spawn.what, spawn.ship);
}

int bonus_damage(const StepContext& context, const Shot& shot, const Ship& victim) {
    // A shot comes from behind if it flies within this angle of the victim's heading.
    constexpr Angle rear_angle = degrees(75);
    const Ship* shooter =
        shot.owner.seat ? find_by_id(context.world.ships, shot.owner.ship) : nullptr;
    if (!shooter) return 0;
    const PerkStats& perks = type_of(*shooter, context.content).perks;
    const PerkRules& rules = context.rules().upgrades.perks;
    const float distance = context.world.space.distance(shooter->body.at, victim.body.at);
    const bool is_busy = victim.gun.wind_up_since || victim.gadget_wind_up ||
                         victim.is_rearming() || victim.in_manoeuvre;
    return (distance > rules.far_range ? perks.far_damage : 0) +
           (distance < rules.close_range ? perks.close_damage : 0) +
           (within_angle(shot.mover.velocity, victim.body.angle, rear_angle) ? perks.rear_damage
                                                                             : 0) +
           (is_busy ? perks.exploit : 0);
}

float perk_fire_rate(const StepContext& context, const Ship& ship) {
    const std::optional<PlayerSeat> seat = ship.seat ? ship.seat : ship.drone_of;
    if (!seat) return 1;
    const PlayerState& player = context.world.players[index_of(*seat)];
    const ShipType& type = *player.upgraded_type;
    if (ship.drone_of) return type.perks.drone_rate;
    const float pace = std::min(1.0f, length(ship.body.velocity) / type.handling.top_speed);
    // `steadiness` is all gone at a third of the top speed.
    const float stillness = std::max(0.0f, 1 - 3 * pace);
    return 1 + type.perks.daring * static_cast<float>(player.multiplier() - 1) +
           type.perks.desperation * static_cast<float>(type.hull.health - ship.health) +
           type.perks.momentum * pace + type.perks.steadiness * stillness;
}

bool is_jammed(const World& world, const GameContent& content, const Ship& ship) {
    return !world.players.empty() && std::ranges::any_of(world.ships, [&](const Ship& other) {
        return other.seat && other.team != ship.team &&
               world.space.distance(other.body.at, ship.body.at) <
                   type_of(other, content).perks.jammer;
    });
}

}  // namespace toroids

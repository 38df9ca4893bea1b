#include "sim/combat/mind_perks.hpp"

#include "sim/combat/relays.hpp"
#include "sim/modes/objectives.hpp"
#include "sim/spawning/spawn_queue.hpp"

namespace toroids {
namespace {

// A ship that the objective needs, or that carries the squad's relay, stays loyal.
Ship* nearest_ship_to_turn(const PerkContext& perk, SquadId squad) {
    World& world = perk.step.world;
    const auto distance_to = [&](const Ship& ship) {
        return world.space.distance(ship.body.at, perk.ship.body.at);
    };
    Ship* nearest = nullptr;
    for (Ship& ship : world.ships) {
        if (ship.squad != squad || ship.health <= 0 || ship.turrets > 0 ||
            relay_carried_by(world, ship) != nullptr ||
            is_objective_target(world, perk.step.content.level, ship))
            continue;
        if (nearest == nullptr || distance_to(ship) < distance_to(*nearest)) nearest = &ship;
    }
    return nearest;
}

void forge_orders(const PerkContext& perk, const SquadState& squad) {
    const StepContext& step = perk.step;
    step.emit(event::SquadOrdered{squad, SquadOrder::Retreat});
    for (const ShipTypeId type : step.content.level.squads[squad.def_id].reserves)
        queue_spawn(step, {.what = ShipSpawn{type, perk.ship.team},
                           .due = step.world.now,
                           .pose = SpawnPose{perk.ship.body.at, perk.ship.body.angle}});
    perk.announce(event::PerkUsed::Kind::Forgery, perk.ship.body.at);
}

}  // namespace

void turncoats_perk(const PerkContext& perk) {
    if (perk.stats.turncoats == 0) return;
    // A squad is listed once for each ship that it is to lose.
    constexpr int ships_per_leader = 2;
    SmallVector<SquadId, 4> leaderless;
    for (const Event& event : perk.step.events) {
        const auto* kill = std::get_if<event::ShipDestroyed>(&event);
        if (kill != nullptr && kill->wreck.leads_squad && kill->wreck.squad &&
            kill->wreck.team != perk.ship.team && kill->damage.source &&
            kill->damage.source->seat == perk.ship.seat) {
            for (int i = 0; i < ships_per_leader; ++i) leaderless.push_back(*kill->wreck.squad);
        }
    }
    if (leaderless.empty()) return;
    auto turned = std::ranges::count(perk.step.world.ships, true, &Ship::is_turncoat);
    for (const SquadId squad : leaderless) {
        Ship* ship = nearest_ship_to_turn(perk, squad);
        if (ship == nullptr || turned++ >= perk.stats.turncoats) continue;
        perk.spawns.push_back({{ship->type, perk.ship.team},
                               {.is_turncoat = true, .body = ship->body, .rank = ship->rank}});
        perk.step.emit(event::ShipLeft{*ship});
        perk.announce(event::PerkUsed::Kind::Turncoat, ship->body.at);
        ship->health = 0;
    }
}

void forgery_perk(const PerkContext& perk) {
    if (perk.stats.forgery == 0) return;
    World& world = perk.step.world;
    const Ship& ship = perk.ship;
    // The relay is taken here, so that the ship's own shots cannot destroy it first.
    const float reach = 2 * perk.type.hull.shape.radius + perk.step.rules().pickups.radius;
    SmallVector<PickupId, 4> taken;
    for (Pickup& pickup : world.pickups) {
        if (!pickup.owner || pickup.owner->team == ship.team) continue;
        const Vec2 to_ship = world.space.displacement(pickup.mover.at, ship.body.at);
        if (!world.level_map->has_line_of_fire(pickup.mover.at, to_ship)) continue;
        pickup.owner->vulnerable_at = std::max(pickup.owner->vulnerable_at, world.now + Ticks{2});
        pickup.mover.at = world.space.moved(
            pickup.mover.at, limited(to_ship, 2 * perk.rules.magnet_speed * tick_seconds));
        if (length(to_ship) > reach) continue;
        taken.push_back(pickup.id);
        collect_relay(perk.step, ship, pickup);
        perk.step.emit(event::PickupCollected{ship.identity(), pickup.item, pickup.mover.at});
        if (const SquadState* squad = find_by_id(world.squads, pickup.owner->squad))
            forge_orders(perk, *squad);
    }
    std::erase_if(world.pickups,
                  [&](const Pickup& pickup) { return std::ranges::count(taken, pickup.id) > 0; });
}

}  // namespace toroids

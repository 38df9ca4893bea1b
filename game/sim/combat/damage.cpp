#include "sim/combat/damage.hpp"

#include <utility>

#include "sim/combat/gadgets.hpp"
#include "sim/combat/pickups.hpp"
#include "sim/modes/objectives.hpp"
#include "sim/modes/scoring.hpp"
#include "sim/spawning/rocks.hpp"

namespace toroids {
namespace {

std::optional<PlayerSeat> attacker_seat(const DamageInfo& damage) {
    return damage.source ? damage.source->seat : std::nullopt;
}

// Returns true if a shield, turret armour or the deflector absorbed the hit.
bool absorb_hit(Ship& ship, const AbilityDefs& abilities, Ticks now) {
    if (ship.is_shielded(now)) {
        if (ship.shield.raised)
            ship.shield.charge = std::max(0.0f, ship.shield.charge - abilities.shield_hit_cost);
        return true;
    }
    if (ship.turrets > 0) return true;
    ship.deflector_changed_at = now;

    if (ship.deflector == 0 || ship.is_rearming()) return false;
    --ship.deflector;
    return true;
}

void destroy_ship(const StepContext& context, const Ship& ship, const DamageInfo& damage,
                  std::optional<PlayerSeat> scorer) {
    World& world = context.world;
    const HullDef& hull = type_of(ship, context.content).hull;
    context.emit(event::ShipDestroyed{ship, damage});
    world.progress.last_progress = world.now;
    if (is_combatant(ship, context.content)) {
        context.count(ship.team, &TeamStatistics::deaths);
        if (damage.source && damage.source->team != ship.team)
            context.count(damage.source->team, &TeamStatistics::kills);
    }
    award_points(context, scorer, ship.seat ? context.rules().duel.kill_score : hull.score,
                 ScoreBonus::None, ship.body.at);
    if (ship.is_rearming())
        award_points(context, scorer, context.rules().bonus.reloading, ScoreBonus::Reloading,
                     ship.body.at);
    if (ship.leads_squad && ship.squad &&
        !std::exchange(find_by_id(world.squads, *ship.squad)->has_lost_leader, true))
        award_points(context, scorer, context.rules().bonus.leader, ScoreBonus::Leader,
                     ship.body.at);
    if (ship.in_manoeuvre)
        award_points(context, scorer, context.rules().bonus.broken, ScoreBonus::Broken,
                     ship.body.at);
    if (context.content.level.is_hostile(ship.team) && is_combatant(ship, context.content))
        ++world.progress.enemies_destroyed;
    maybe_drop_pickup(context, hull.drop_chance, ship.body.at);
    if (!ship.seat) return;

    PlayerState& player = world.players[index_of(*ship.seat)];
    ++player.deaths;
    player.trail = {};
    player.heat = 0;
    if (--player.lives > 0)
        world.pending_spawns.push_back(
            {.what = *ship.seat, .due = world.now + context.rules().pacing.respawn});
}

void interrupt_wind_ups(const StepContext& context, Ship& ship, std::optional<PlayerSeat> scorer) {
    const World& world = context.world;
    const ShipType& type = type_of(ship, context.content);
    if (ship.gun.wind_up_since && !type.weapon.steady &&
        world.now - *ship.gun.wind_up_since <= type.weapon.wind_up) {
        // A hit interrupts a wind-up, but not an attack that is wound up and waiting for a shield.
        ship.gun.wind_up_since.reset();
        ship.gun.ready_at = world.now + type.weapon.rest;
        award_points(context, scorer, context.rules().bonus.interrupt, ScoreBonus::Interrupt,
                     ship.body.at);
    }
    if (ship.gadget_wind_up && is_attack(ship.gadget_wind_up->use.gadget) && !type.weapon.steady) {
        ship.gadget_wind_up.reset();
        award_points(context, scorer, context.rules().bonus.interrupt, ScoreBonus::Interrupt,
                     ship.body.at);
    }
}

}  // namespace

void damage_ship(const StepContext& context, Ship& ship, const DamageInfo& damage) {
    const World& world = context.world;
    const ShipType& type = type_of(ship, context.content);
    // Once the match is decided, a stray shot cannot undo the result.
    if (ship.health <= 0 || (ship.seat && world.progress.outcome)) return;
    ship.last_struck = world.now;
    const bool can_be_stopped = damage.cause != DamageCause::Zone;
    if (can_be_stopped && absorb_hit(ship, type.abilities, world.now)) {
        context.emit(event::HitDeflected{ship.identity(), damage});
        return;
    }
    if (can_be_stopped && ship.last_hurt && world.now - *ship.last_hurt < type.hull.grace) return;

    const bool is_by_other_team = damage.source && damage.source->team != ship.team;
    if (is_by_other_team)
        context.count(damage.source->team, &TeamStatistics::damage,
                      std::min(damage.damage, ship.health));
    ship.health = std::max(0, ship.health - damage.damage);
    ship.last_hurt = world.now;
    context.emit(event::ShipHit{ship.identity(), damage, ship.health});
    const auto attacker = is_by_other_team ? damage.source->seat : std::nullopt;
    const auto scorer = ship.is_worthless ? std::nullopt : attacker;
    // Damaging a boss or an objective target counts as progress, so it resets the stalemate timer.
    if (attacker && (type.hull.boss || is_objective_target(world, context.content.level, ship)))
        context.world.progress.last_progress = world.now;
    interrupt_wind_ups(context, ship, scorer);
    if (attacker && !type.hull.boss && !ship.gun.is_attacking())
        ship.gun.ready_at =
            std::max(ship.gun.ready_at,
                     world.now + world.players[index_of(*attacker)].upgraded_type->perks.stun);
    if (ship.health == 0) destroy_ship(context, ship, damage, scorer);
}

void break_rock(const StepContext& context, Rock& rock, const DamageInfo& damage) {
    if (rock.broken) return;
    rock.broken = {damage.direction, damage.speed};
    World& world = context.world;
    context.emit(event::RockDestroyed{rock, damage});
    const auto seat = attacker_seat(damage);
    if (PlayerState* player = context.scoring_player(seat)) ++player->rocks_destroyed;
    if (damage.source) context.count(damage.source->team, &TeamStatistics::rocks_destroyed);
    if (seat && damage.cause != DamageCause::Ship &&
        context.content.level.objective.must_clear_rocks)
        world.progress.last_progress = world.now;
    const auto scorer = rock.is_worthless ? std::nullopt : seat;
    award_points(context, scorer,
                 context.rules().rocks.score.at(static_cast<std::size_t>(rock.size - 1)),
                 ScoreBonus::None, rock.body.at);
    if (rock.shoved_by && damage.cause == DamageCause::Shot)
        award_points(context, scorer, context.rules().bonus.shattered, ScoreBonus::Shattered,
                     rock.body.at);
    maybe_drop_pickup(context, context.rules().rocks.drop_chance, rock.body.at);
}

void remove_destroyed(const StepContext& context) {
    World& world = context.world;
    const auto is_broken = [](const Rock& rock) { return rock.broken.has_value(); };
    SmallVector<Rock, 16> broken;
    std::ranges::copy_if(world.rocks, std::back_inserter(broken), is_broken);
    std::erase_if(world.rocks, is_broken);
    if (!broken.empty()) {
        ArenaOccupancy occupancy(context);
        for (const Rock& rock : broken) spawn_fragments(context, occupancy, rock);
    }
    std::erase_if(world.ships, [](const Ship& ship) { return ship.health <= 0; });
}

void schedule_blast(const StepContext& context, const ShipIdentity& owner, Point at, float radius,
                    int damage) {
    constexpr Ticks fuse{1};
    context.world.bombs.push_back(
        {at, owner, context.world.now + fuse, fuse, radius, damage, false, true});
}

}  // namespace toroids

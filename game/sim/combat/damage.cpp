#include "sim/combat/damage.hpp"

#include <utility>

#include "sim/combat/gadgets.hpp"
#include "sim/combat/pickups.hpp"
#include "sim/modes/objectives.hpp"
#include "sim/modes/scoring.hpp"
#include "sim/spawning/rocks.hpp"

namespace toroids {
namespace {

std::optional<PlayerSeat> seat_behind(const DamageInfo& blow) {
    return blow.source ? blow.source->seat : std::nullopt;
}

// Returns true if a shield, turret armour or the deflector absorbed the hit.
bool turns_aside(Ship& ship, const AbilityDefs& abilities, Ticks now) {
    if (ship.is_shielded(now)) {
        if (ship.shield.raised)
            ship.shield.charge = std::max(0.0f, ship.shield.charge - abilities.shield_hit_cost);
        return true;
    }
    if (ship.turrets > 0) return true;
    ship.deflector_changed = now;

    if (ship.deflector == 0 || ship.is_rearming()) return false;
    --ship.deflector;
    return true;
}

void destroy(const StepContext& stage, const Ship& ship, const DamageInfo& blow,
             std::optional<PlayerSeat> scorer) {
    World& world = stage.world;
    const HullDef& hull = type_of(ship, stage.content).hull;
    stage.report(event::ShipDestroyed{ship, blow});
    world.progress.last_kill = world.now;
    award(stage, scorer, hull.score, ScoreBonus::None, ship.body.at);
    if (ship.is_rearming())
        award(stage, scorer, stage.rules().bonus.reloading, ScoreBonus::Reloading, ship.body.at);
    if (ship.pennant && ship.squad &&
        !std::exchange(find_by_id(world.squads, *ship.squad)->beheaded, true))
        award(stage, scorer, stage.rules().bonus.leader, ScoreBonus::Leader, ship.body.at);
    if (ship.manoeuvring)
        award(stage, scorer, stage.rules().bonus.broken, ScoreBonus::Broken, ship.body.at);
    if (stage.content.level.is_hostile(ship.team) && is_combatant(ship, stage.content))
        ++world.progress.enemies_destroyed;
    maybe_drop(stage, hull.drop_chance, ship.body.at);
    if (!ship.seat) return;

    PlayerState& player = world.players[index_of(*ship.seat)];
    ++player.deaths;
    player.trail = {};
    player.heat = 0;
    if (--player.lives > 0)
        world.arrivals.push_back(
            {.what = *ship.seat, .due = world.now + stage.rules().pacing.respawn});
}

}  // namespace

void hurt_ship(const StepContext& stage, Ship& ship, const DamageInfo& blow) {
    const World& world = stage.world;
    const ShipType& type = type_of(ship, stage.content);
    // Once the match is decided, a stray shot cannot undo the result.
    if (ship.health <= 0 || (ship.seat && world.progress.outcome)) return;
    ship.last_struck = world.now;
    if (turns_aside(ship, type.abilities, world.now)) {
        stage.report(event::HitDeflected{ship.owner(), blow});
        return;
    }
    if (ship.last_hurt && world.now - *ship.last_hurt < type.hull.grace) return;

    ship.health = std::max(0, ship.health - blow.damage);
    ship.last_hurt = world.now;
    stage.report(event::ShipHit{ship.owner(), blow, ship.health});
    const auto scorer =
        blow.source && blow.source->team != ship.team ? blow.source->seat : std::nullopt;
    // Damaging a boss or an objective target counts as progress, so it resets the stalemate timer.
    if (scorer && (type.hull.boss || is_wanted(world, stage.content.level, ship)))
        stage.world.progress.last_kill = world.now;
    if (ship.gun.charging && !type.weapon.steady) {
        // A hit interrupts a wind-up.
        ship.gun.charging.reset();
        ship.gun.ready = world.now + type.weapon.rest;
        award(stage, scorer, stage.rules().bonus.interrupt, ScoreBonus::Interrupt, ship.body.at);
    }
    if (ship.working && is_attack(ship.working->use.gadget) && !type.weapon.steady) {
        ship.working.reset();
        award(stage, scorer, stage.rules().bonus.interrupt, ScoreBonus::Interrupt, ship.body.at);
    }
    if (ship.health == 0) destroy(stage, ship, blow, scorer);
}

void break_rock(const StepContext& stage, Rock& rock, const DamageInfo& blow) {
    if (rock.broken) return;
    rock.broken = {blow.direction, blow.speed};
    World& world = stage.world;
    stage.report(event::RockDestroyed{rock, blow});
    const auto seat = seat_behind(blow);
    if (PlayerState* player = stage.tally(seat)) ++player->rocks_destroyed;
    if (seat && blow.cause != DamageCause::Ship) world.progress.last_kill = world.now;
    award(stage, seat, stage.rules().rocks.score.at(static_cast<std::size_t>(rock.size - 1)),
          ScoreBonus::None, rock.body.at);
    if (rock.hurled && blow.cause == DamageCause::Shot)
        award(stage, seat, stage.rules().bonus.shattered, ScoreBonus::Shattered, rock.body.at);
    maybe_drop(stage, stage.rules().rocks.drop_chance, rock.body.at);
}

void clear_wreckage(const StepContext& stage) {
    World& world = stage.world;
    const auto is_broken = [](const Rock& rock) { return rock.broken.has_value(); };
    SmallVector<Rock, 16> broken;
    std::ranges::copy_if(world.rocks, std::back_inserter(broken), is_broken);
    std::erase_if(world.rocks, is_broken);
    if (!broken.empty()) {
        ArenaOccupancy occupancy(stage);
        for (const Rock& rock : broken) scatter_fragments(stage, occupancy, rock);
    }
    std::erase_if(world.ships, [](const Ship& ship) { return ship.health <= 0; });
}

void set_off(const StepContext& stage, const ShipIdentity& owner, Point at, float radius,
             int damage) {
    constexpr Ticks fuse{1};
    stage.world.bombs.push_back(
        {at, owner, stage.world.now + fuse, fuse, radius, damage, false, true});
}

}  // namespace toroids

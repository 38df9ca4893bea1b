#include "sim/step.hpp"

#include <cassert>

#include "sim/combat/call_outs.hpp"
#include "sim/combat/damage.hpp"
#include "sim/combat/gadgets.hpp"
#include "sim/combat/mines.hpp"
#include "sim/combat/perks.hpp"
#include "sim/combat/pickups.hpp"
#include "sim/combat/shots.hpp"
#include "sim/combat/turrets.hpp"
#include "sim/combat/weapons.hpp"
#include "sim/modes/director.hpp"
#include "sim/modes/duel.hpp"
#include "sim/modes/level_progress.hpp"
#include "sim/modes/level_scripts.hpp"
#include "sim/modes/objectives.hpp"
#include "sim/modes/scoring.hpp"
#include "sim/modes/upgrade_offers.hpp"
#include "sim/physics/collisions.hpp"
#include "sim/physics/ship_flight.hpp"
#include "sim/physics/terrain_forces.hpp"
#include "sim/spawning/rocks.hpp"
#include "sim/spawning/scatter.hpp"
#include "sim/spawning/spawn.hpp"
#include "sim/spawning/spawn_queue.hpp"
#include "sim/step_scratch.hpp"
#include "sim/world/barriers.hpp"

namespace toroids {

World create_world(const GameContent& content, const MatchSetup& setup, Events& events) {
    const Space& space = content.level.map.space();
    // Only an axis that wraps has a seam to move.
    const Point origin =
        space.point({space.x().wraps() ? setup.shift.x : 0, space.y().wraps() ? setup.shift.y : 0});
    World world{.space = space,
                .origin = origin,
                .difficulty = setup.difficulty,
                .random = Random{setup.seed}.fork(),
                .scripting = create_scripting_state(content.level.scripting)};
    set_up_barriers(world, content.level.map.rebased(origin));
    world.director.bandit.arms.resize(content.level.tactics.all().size());
    Random offer_random = Random{setup.seed + 2}.fork().fork();
    const std::size_t seats = content.level.is_duel() ? 2 : setup.seats;
    while (content.level.player && world.players.size() < seats) {
        const PlayerStart& start = content.level.start_of(world.players.size());
        const Loadout& loadout = content.level.loadout_of(world.players.size());
        PlayerState& player =
            world.players.emplace_back(PlayerState{.lives = loadout.lives.value_or(start.lives),
                                                   .offer_random = offer_random.fork(),
                                                   .hull = loadout.ship,
                                                   .formation = loadout.formation,
                                                   .upgrades = loadout.upgrades});
        player.apply_upgrades(content.assets);
    }

    const StepContext context{world, content, events};
    update_safe_zone(context);
    spawn_level_start(context, content.level.swaps_sides && setup.seed % 2 == 0);
    scatter_initial_spawns(context);
    for (const Ship& ship : world.ships) replace_wingman(context, ship);
    grant_upgrades(context, context.rules().upgrades.at_start);
    make_upgrade_offers(context);
    return world;
}

void step(World& world, const GameContent& content, std::span<const Command> commands,
          std::span<const RelayCommand> relay_commands, Events& events, SystemTimings& timings,
          StepScratch& scratch) {
    assert(commands.size() == world.ships.size());
    const StepContext context{world, content, events};
    world.now += Ticks{1};

    for (std::size_t i = 0; i < commands.size(); ++i) {
        if (commands[i].upgrade_pick)
            pick_upgrade(context, world.ships[i], *commands[i].upgrade_pick);
        update_flight(context, world.ships[i], commands[i]);
        update_gun(context, world.ships[i], commands[i]);
        update_gadget(context, world.ships[i], commands[i]);
        if (commands[i].call_out) call_out(context, world.ships[i]);
    }
    timings.end("flight and guns");
    update_rock_motion(context);
    apply_currents(context);
    update_relays(context, relay_commands, scratch.shot_catcher);
    scratch.shot_targets.rebuild(context);
    update_mines(context, scratch.shot_targets, scratch.shot_catcher);
    scratch.shot_catcher.finish(world);
    timings.end("currents, relays, mines");
    move_shots(context, scratch.shot_targets);
    timings.end("shots");
    move_bodies(context, scratch.collisions);
    timings.end("physics");
    explode_bombs(context);
    update_safe_zone(context);
    damage_ships_outside_zone(context);
    warp_out_remaining_enemies(context);
    update_turrets(context);
    remove_destroyed(context);
    run_perks(context);
    scratch.ship_index.rebuild(world, content);
    const std::size_t indexed_ships = world.ships.size();
    collect_pickups(context, scratch.ship_index);
    expire_call_outs(context);
    run_scoring(context);
    update_quota_progress(context);
    timings.end("wreckage, pickups, score");
    replenish_scattered(context, scratch.ship_index);
    run_waves(context);
    run_director(context);
    run_level_scripts(context);
    update_barriers(context);
    process_spawn_queue(context);
    check_level_end(context);
    make_upgrade_offers(context);
    if (world.ships.size() != indexed_ships || !world.pending_spawns.empty())
        scratch.ship_index.rebuild(world, content);
    timings.end("waves and director");
}

}  // namespace toroids

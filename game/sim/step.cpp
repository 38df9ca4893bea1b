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

namespace toroids {

World create_world(const GameContent& content, const MatchSetup& setup, Events& events) {
    const Torus torus(content.level.size);
    const Point origin = torus.point(setup.shift);
    const auto chart = std::make_shared<const LevelMap>(content.level.chart.rebased(origin));
    World world{
        .torus = torus,
        .origin = origin,
        .chart = chart,
        .wall_pieces = std::make_shared<const std::vector<physics::WallPiece>>(wall_pieces(*chart)),
        .difficulty = setup.difficulty,
        .random = Random{setup.seed}.fork(),
        .staging = start_staging(content.level.encounters)};
    world.director.bandit.arms.resize(content.level.tactics.all().size());
    Random drafts = Random{setup.seed + 2}.fork().fork();
    while (content.level.player && world.players.size() < setup.seats)
        world.players.push_back({.lives = content.level.player->lives, .draft = drafts.fork()});

    const StepContext stage{world, content, events};
    place_level(stage, content.level.swaps_sides && setup.seed % 2 == 0);
    scatter_stock(stage);
    grant_upgrades(stage, stage.rules().upgrades.at_start);
    make_offers(stage);
    return world;
}

void step(World& world, const GameContent& content, std::span<const Command> commands,
          std::span<const RelayCommand> directives, Events& events, SystemTimings& laps,
          StepScratch& memory) {
    assert(commands.size() == world.ships.size());
    const StepContext stage{world, content, events};
    world.now += Ticks{1};

    for (std::size_t i = 0; i < commands.size(); ++i) {
        if (commands[i].pick) pick_upgrade(stage, world.ships[i], *commands[i].pick);
        fly(stage, world.ships[i], commands[i]);
        work_gun(stage, world.ships[i], commands[i]);
        work_gadget(stage, world.ships[i], commands[i]);
        if (commands[i].call_out) call_out(stage, world.ships[i]);
    }
    laps.end("flight and guns");
    govern_rocks(stage);
    run_currents(stage);
    run_relays(stage, directives, memory.catcher);
    memory.targets.index(stage);
    run_mines(stage, memory.targets, memory.catcher);
    memory.catcher.finish(world);
    laps.end("currents, relays, mines");
    move_shots(stage, memory.targets);
    laps.end("shots");
    move_bodies(stage, memory.crashes);
    laps.end("physics");
    explode_bombs(stage);
    rout_the_beaten(stage);
    carry_turrets(stage);
    clear_wreckage(stage);
    run_perks(stage);
    memory.census.take(world, content);
    const std::size_t counted = world.ships.size();
    collect_pickups(stage, memory.census);
    lapse_call_outs(stage);
    run_scoring(stage);
    count_objectives(stage);
    laps.end("wreckage, pickups, score");
    renew_stock(stage, memory.census);
    run_waves(stage);
    run_director(stage);
    run_encounters(stage);
    land_arrivals(stage);
    judge(stage);
    make_offers(stage);
    if (world.ships.size() != counted || !world.arrivals.empty())
        memory.census.take(world, content);
    laps.end("waves and director");
}

}  // namespace toroids

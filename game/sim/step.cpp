#include "sim/step.hpp"

#include <cassert>

#include "sim/arrivals.hpp"
#include "sim/call_outs.hpp"
#include "sim/collisions.hpp"
#include "sim/damage.hpp"
#include "sim/director.hpp"
#include "sim/encounters.hpp"
#include "sim/flight.hpp"
#include "sim/gadgets.hpp"
#include "sim/mines.hpp"
#include "sim/objectives.hpp"
#include "sim/perks.hpp"
#include "sim/pickups.hpp"
#include "sim/progress.hpp"
#include "sim/refits.hpp"
#include "sim/rocks.hpp"
#include "sim/scoring.hpp"
#include "sim/shots.hpp"
#include "sim/spawning.hpp"
#include "sim/step_memory.hpp"
#include "sim/stock.hpp"
#include "sim/terrain.hpp"
#include "sim/turrets.hpp"
#include "sim/weapons.hpp"

namespace toroids {

World create_world(const Content& content, const Setup& setup, Events& events) {
    const Torus torus(content.level.size);
    const Point origin = torus.point(setup.shift);
    const auto chart = std::make_shared<const Chart>(content.level.chart.rebased(origin));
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

    const Stage stage{world, content, events};
    place_level(stage, content.level.swaps_sides && setup.seed % 2 == 0);
    scatter_stock(stage);
    grant_upgrades(stage, stage.rules().upgrades.at_start);
    make_offers(stage);
    return world;
}

void step(World& world, const Content& content, std::span<const Command> commands,
          std::span<const Directive> directives, Events& events, Laps& laps, StepMemory& memory) {
    assert(commands.size() == world.ships.size());
    const Stage stage{world, content, events};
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

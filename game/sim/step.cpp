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
#include "sim/pickups.hpp"
#include "sim/progress.hpp"
#include "sim/rocks.hpp"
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
    place_level({world, content, events}, content.level.swaps_sides && setup.seed % 2 == 0);
    return world;
}

void step(World& world, const Content& content, std::span<const Command> commands,
          std::span<const Directive> directives, Events& events) {
    assert(commands.size() == world.ships.size());
    const Stage stage{world, content, events};
    world.now += Ticks{1};

    for (std::size_t i = 0; i < commands.size(); ++i) {
        fly(stage, world.ships[i], commands[i]);
        work_gun(stage, world.ships[i], commands[i]);
        work_gadget(stage, world.ships[i], commands[i]);
        if (commands[i].call_out) call_out(stage, world.ships[i]);
    }
    govern_rocks(stage);
    run_currents(stage);
    run_relays(stage, directives);
    run_mines(stage);
    move_shots(stage);
    move_bodies(stage);
    explode_bombs(stage);
    carry_turrets(stage);
    clear_wreckage(stage);
    collect_pickups(stage);
    lapse_call_outs(stage);
    run_waves(stage);
    run_director(stage);
    run_encounters(stage);
    land_arrivals(stage);
    judge(stage);
}

}  // namespace toroids

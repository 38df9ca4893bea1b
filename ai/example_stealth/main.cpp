// A small stealth game that plays itself: a thief robs a vault that two guards patrol.
//
// `stealth [FOLDER]` prints what happens. It writes a picture of that to stealth.svg, and the
// guards' tree and the thief's first plan to tree.dot and plan.dot, for Graphviz.
#include <exception>
#include <fstream>
#include <iostream>
#include <stdexcept>
#include <string>
#include <toroids/ai/decide/tree_debug.hpp>
#include <toroids/ai/planning/goap_debug.hpp>
#include <vector>

#include "guard.hpp"
#include "picture.hpp"
#include "thief.hpp"

namespace stealth {
namespace {

struct Game {
    // Definitions, and the planner's scratch memory. Any number of agents can share them.
    GuardBrain guard_brain;
    ThiefBrain thief_brain;
    ai::Planner planner;

    World world;
    Thief thief{.body = {1, "The thief", world.level.place('T')}};
    std::vector<Guard> guards{start_patrol(world, 2, "Ada", "123"),
                              start_patrol(world, 3, "Ben", "45")};
    bool is_caught = false;

    bool is_over() const {
        return is_caught || thief_brain.has_escaped(thief) || world.now >= seconds(120);
    }

    void tick() {
        std::vector<ai::Point> footsteps;
        footsteps.reserve(guards.size());
        for (const Guard& guard : guards) footsteps.push_back(guard.body.at);
        thief_brain.update(world, thief, footsteps, planner);

        for (Guard& guard : guards) {
            guard_brain.update(world, guard, thief.body.mover());
            if (world.level.space().distance(guard.body.at, thief.body.at) < 2 * Body::radius) {
                tell(world, guard.body, "catches the thief");
                is_caught = true;
            }
        }
        world.recorder.end_tick();
        world.noise.reset();
        world.now += ai::Ticks{1};
    }
};

void write_file(const std::string& path, const std::string& text) {
    if (!(std::ofstream(path) << text << std::flush))
        throw std::runtime_error("cannot write " + path);
}

void play(const std::string& folder) {
    Game game;
    game.tick();
    write_file(folder + "/tree.dot", ai::to_dot(game.guard_brain.tree()));
    write_file(folder + "/plan.dot", ai::to_dot(game.thief_brain.domain(), game.thief.run));

    while (!game.is_over()) game.tick();
    for (const Event& event : game.world.recorder.events()) std::cout << event.text << '\n';
    write_file(folder + "/stealth.svg", picture_of(game.world));
}

}  // namespace
}  // namespace stealth

int main(int argc, char** argv) {
    try {
        stealth::play(argc > 1 ? argv[1] : ".");
    } catch (const std::exception& error) {
        std::cerr << "stealth: " << error.what() << '\n';
        return 1;
    }
}

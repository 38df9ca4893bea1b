#include "sim/mines.hpp"

#include "sim/damage.hpp"
#include "sim/scoring.hpp"
#include "toroids/ai/space/prediction.hpp"

namespace toroids {
namespace {

void light_fuse(const Stage& stage, Mine& mine, const Owner& by, Ticks fuse) {
    const GadgetRules& rules = stage.rules().gadget(Gadget::Mine);
    stage.world.bombs.push_back({mine.at, by, stage.world.now + fuse, fuse, rules.radius,
                                 rules.amount, true, mine.owner.seat.has_value()});
    mine.expires = stage.world.now;
}

bool is_shot(const Stage& stage, Mine& mine) {
    World& world = stage.world;
    const Mover casing{mine.at, {}, stage.rules().mines.radius};
    const auto shot = std::ranges::find_if(world.shots, [&](const Shot& each) {
        return each.owner.team != mine.owner.team &&
               ai::first_contact(world.torus, each.mover, casing, tick_seconds);
    });
    if (shot == world.shots.end()) return false;
    if (Player* player = stage.tally(shot->owner.seat); player && shot->last_hit == 0)
        ++player->hits;
    award(stage, shot->owner.seat, stage.rules().bonus.mine, Bonus::Mine, mine.at);
    // A player's stays the player's, so that it still spares that side.
    light_fuse(stage, mine, mine.owner.seat ? mine.owner : shot->owner, {});
    world.shots.erase(shot);
    return true;
}

bool is_tripped(const Stage& stage, const Mine& mine) {
    const World& world = stage.world;
    return std::ranges::any_of(world.ships, [&](const Ship& ship) {
        return ship.team != mine.owner.team &&
               world.torus.distance(mine.at, ship.body.at) <
                   stage.rules().mines.trigger + mover_of(ship, stage.content).radius &&
               world.chart->is_clear(mine.at, ship.body.at);
    });
}

}  // namespace

void lay_mine(const Stage& stage, const Ship& ship, Point at) {
    const Ticks now = stage.world.now;
    const MineRules& rules = stage.rules().mines;
    stage.world.mines.push_back(
        {at, ship.body.at, ship.owner(), now + rules.arming, now + rules.arming + rules.life});
}

void run_mines(const Stage& stage) {
    World& world = stage.world;
    for (Mine& mine : world.mines) {
        if (world.now >= mine.armed && !is_shot(stage, mine) && is_tripped(stage, mine))
            light_fuse(stage, mine, mine.owner, stage.rules().gadget(Gadget::Mine).lasts);
    }
    std::erase_if(world.mines, [&](const Mine& mine) { return mine.expires <= world.now; });
}

}  // namespace toroids

#include "sim/combat/mines.hpp"

#include "sim/combat/damage.hpp"
#include "sim/modes/scoring.hpp"
#include "sim/spawning/arena_capacity.hpp"

namespace toroids {
namespace {

void light_fuse(const StepContext& stage, Mine& mine, const ShipIdentity& by, Ticks fuse) {
    const GadgetRules& rules = stage.rules().gadget(Gadget::Mine);
    stage.world.bombs.push_back({mine.at, by, stage.world.now + fuse, fuse, rules.radius,
                                 rules.amount, true, mine.owner.seat.has_value()});
    mine.expires = stage.world.now;
}

bool is_shot(const StepContext& stage, ShotCatcher& catcher, Mine& mine) {
    const auto shooter =
        catcher.take(stage, {mine.at, {}, stage.rules().mines.radius}, mine.owner.team);
    if (!shooter) return false;
    award(stage, shooter->seat, stage.rules().bonus.mine, ScoreBonus::Mine, mine.at);
    // A player's mine keeps its owner, so that the blast still spares that team.
    light_fuse(stage, mine, mine.owner.seat ? mine.owner : *shooter, {});
    return true;
}

bool is_tripped(const StepContext& stage, ShotTargetIndex& targets, const Mine& mine) {
    World& world = stage.world;
    const float trigger = stage.rules().mines.trigger;
    bool is_near = false;
    targets.for_each_near(
        world, mine.at, trigger + targets.reach(), mine.owner.team,
        [&](ShotTargetIndex::ShotTarget other) {
            if (other.ship == nullptr) return;
            const Mover ship = mover_of(*other.ship, stage.content);
            is_near = is_near || (world.torus.distance(mine.at, ship.at) < trigger + ship.radius &&
                                  world.chart->is_clear(mine.at, ship.at));
        });
    return is_near;
}

}  // namespace

void lay_mine(const StepContext& stage, const Ship& ship, Point at) {
    const Ticks now = stage.world.now;
    const MineRules& rules = stage.rules().mines;
    if (!has_room_for_ordnance(stage, ship.seat.has_value())) return;
    stage.world.mines.push_back(
        {at, ship.body.at, ship.owner(), now + rules.arming, now + rules.arming + rules.life});
}

void run_mines(const StepContext& stage, ShotTargetIndex& targets, ShotCatcher& catcher) {
    World& world = stage.world;
    for (Mine& mine : world.mines) {
        if (world.now >= mine.armed && !is_shot(stage, catcher, mine) &&
            is_tripped(stage, targets, mine))
            light_fuse(stage, mine, mine.owner, stage.rules().gadget(Gadget::Mine).lasts);
    }
    std::erase_if(world.mines, [&](const Mine& mine) { return mine.expires <= world.now; });
}

}  // namespace toroids

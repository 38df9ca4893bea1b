#include "sim/combat/mines.hpp"

#include "sim/combat/damage.hpp"
#include "sim/modes/scoring.hpp"
#include "sim/spawning/arena_capacity.hpp"

namespace toroids {
namespace {

void trigger_mine(const StepContext& context, Mine& mine, const ShipIdentity& by, Ticks fuse) {
    const GadgetRules& rules = context.rules().gadget(Gadget::Mine);
    context.world.bombs.push_back({mine.at, by, context.world.now + fuse, fuse, rules.radius,
                                   rules.amount, true, mine.owner.seat.has_value()});
    mine.expires = context.world.now;
}

bool detonate_if_shot(const StepContext& context, ShotInterceptor& catcher, Mine& mine) {
    const auto shooter =
        catcher.catch_shot(context, {mine.at, {}, context.rules().mines.radius}, mine.owner.team);
    if (!shooter) return false;
    award_points(context, shooter->seat, context.rules().bonus.mine, ScoreBonus::Mine, mine.at);
    // A player's mine keeps its owner, so that the blast still spares that team.
    trigger_mine(context, mine, mine.owner.seat ? mine.owner : *shooter, {});
    return true;
}

bool is_enemy_in_trigger_range(const StepContext& context, ShotTargetIndex& targets,
                               const Mine& mine) {
    World& world = context.world;
    const float trigger = context.rules().mines.trigger;
    bool is_near = false;
    targets.for_each_near(
        world, mine.at, trigger + targets.max_reach(), mine.owner.team,
        [&](ShotTargetIndex::ShotTarget other) {
            if (other.ship == nullptr) return;
            const Mover ship = mover_of(*other.ship, context.content);
            is_near = is_near || (world.space.distance(mine.at, ship.at) < trigger + ship.radius &&
                                  world.level_map->has_line_of_fire(mine.at, ship.at));
        });
    return is_near;
}

}  // namespace

void lay_mine(const StepContext& context, const Ship& ship, Point at) {
    const Ticks now = context.world.now;
    const MineRules& rules = context.rules().mines;
    if (!has_room_for_ordnance(context, ship.seat.has_value())) return;
    context.world.mines.push_back(
        {at, ship.body.at, ship.identity(), now + rules.arming, now + rules.arming + rules.life});
}

void update_mines(const StepContext& context, ShotTargetIndex& targets, ShotInterceptor& catcher) {
    World& world = context.world;
    for (Mine& mine : world.mines) {
        if (world.now >= mine.armed_at && !detonate_if_shot(context, catcher, mine) &&
            is_enemy_in_trigger_range(context, targets, mine))
            trigger_mine(context, mine, mine.owner, context.rules().gadget(Gadget::Mine).lasts);
    }
    std::erase_if(world.mines, [&](const Mine& mine) { return mine.expires <= world.now; });
}

}  // namespace toroids

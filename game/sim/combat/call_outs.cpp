#include "sim/combat/call_outs.hpp"

#include "sim/combat/gadgets.hpp"

namespace toroids {

Target call_out_target(const World& world, const GameContent& content, const Ship& ship) {
    constexpr float rock_penalty = 0.6f;
    constexpr float distance_penalty = 0.4f;
    const TargetCallOutRules& rules = content.assets.rules.call_outs;
    const Angle pointing = ship.aim.value_or(ship.body.angle);
    const Vec2 ray = direction(pointing) * rules.range;
    Target best;
    float best_cost = std::numeric_limits<float>::max();
    const auto consider = [&](Target target, const Mover& mover, float penalty) {
        // Also try the wrapped image that lies along the ray, which need not be the nearest image.
        const Vec2 ahead =
            ray / 2 + world.space.displacement(world.space.moved(ship.body.at, ray / 2), mover.at);
        for (const Vec2 offset : {world.space.displacement(ship.body.at, mover.at), ahead}) {
            const Angle angle_error = abs(turn_between(pointing, angle_of(offset))) -
                                      Angle{ai::portable::atan2(mover.radius, length(offset))};
            const float cost = std::max(0.0f, angle_error / rules.half_angle) + penalty +
                               distance_penalty * length(offset) / rules.range;
            if (angle_error > rules.half_angle || length(offset) > rules.range ||
                cost >= best_cost || !world.level_map->has_line_of_fire(ship.body.at, offset))
                continue;
            best_cost = cost;
            best = target;
        }
    };
    for (const Ship& other : world.ships) {
        // A hull is not a target while its turrets protect it.
        if (other.team != ship.team && other.turrets == 0)
            consider(other.id, mover_of(other, content), 0);
    }
    for (const Pickup& pickup : world.pickups) consider(pickup.id, pickup.mover, 0);
    for (const Rock& rock : world.rocks) consider(rock.id, rock.mover(), rock_penalty);
    return best;
}

void call_out(const StepContext& context, const Ship& ship) {
    if (!ship.seat) return;
    const TargetCallOut call{call_out_target(context.world, context.content, ship),
                             context.world.now};
    context.world.players[index_of(*ship.seat)].call_out = call;
    context.emit(event::TargetCalledOut{ship.identity(), call.target, ship.body.at});
}

void expire_call_outs(const StepContext& context) {
    const TargetCallOutRules& rules = context.rules().call_outs;
    for (std::size_t seat = 0; seat < context.world.players.size(); ++seat) {
        PlayerState& player = context.world.players[seat];
        if (context.world.player_ship(static_cast<PlayerSeat>(seat)) == nullptr)
            player.call_out.reset();
        if (!player.call_out) continue;
        const Ticks age = context.world.now - player.call_out->at;
        const Target& target = player.call_out->target;
        if (target == Target{}
                ? age >= rules.recall
                : age >= rules.lasts || !locate_target(context.world, context.content, target))
            player.call_out.reset();
    }
}

const Ship* wingman_leader(const World& world, const GameContent& content, const Ship& wingman) {
    if (!type_of(wingman, content).hull.wingman) return nullptr;
    const Ship* leader = nullptr;
    for (std::size_t seat = 0; seat < world.players.size(); ++seat) {
        const Ship* player = world.player_ship(static_cast<PlayerSeat>(seat));
        if (player == nullptr || player->team != wingman.team) continue;
        if (!leader) leader = player;
        const auto& call = world.players[seat].call_out;
        const auto& latest_call = world.players[index_of(*leader->seat)].call_out;
        if (call && (!latest_call || call->at > latest_call->at)) leader = player;
    }
    return leader;
}

}  // namespace toroids

#include "sim/combat/call_outs.hpp"

#include "sim/combat/gadgets.hpp"

namespace toroids {

Target pointed_at(const World& world, const GameContent& content, const Ship& ship) {
    constexpr float rock_handicap = 0.6f;
    constexpr float distance_handicap = 0.4f;
    const CallOutRules& rules = content.assets.rules.call_outs;
    const Angle pointing = ship.aim.value_or(ship.body.angle);
    const Vec2 ray = direction(pointing) * rules.range;
    Target best;
    float least = std::numeric_limits<float>::max();
    const auto consider = [&](Target target, const Mover& thing, float handicap) {
        // Also try the wrapped image that lies along the ray, which need not be the nearest image.
        const Vec2 ahead =
            ray / 2 + world.torus.displacement(world.torus.moved(ship.body.at, ray / 2), thing.at);
        for (const Vec2 way : {world.torus.displacement(ship.body.at, thing.at), ahead}) {
            const Angle off = abs(turn_between(pointing, angle_of(way))) -
                              Angle{std::atan2(thing.radius, length(way))};
            const float cost = std::max(0.0f, off / rules.half_angle) + handicap +
                               distance_handicap * length(way) / rules.range;
            if (off > rules.half_angle || length(way) > rules.range || cost >= least ||
                !world.chart->is_clear(ship.body.at, way))
                continue;
            least = cost;
            best = target;
        }
    };
    for (const Ship& other : world.ships) {
        // A hull is not a target while its turrets protect it.
        if (other.team != ship.team && other.turrets == 0)
            consider(other.id, mover_of(other, content), 0);
    }
    for (const Pickup& pickup : world.pickups) consider(pickup.id, pickup.mover, 0);
    for (const Rock& rock : world.rocks) consider(rock.id, rock.mover(), rock_handicap);
    return best;
}

void call_out(const StepContext& stage, const Ship& ship) {
    if (!ship.seat) return;
    const CallOut call{pointed_at(stage.world, stage.content, ship), stage.world.now};
    stage.world.players[index_of(*ship.seat)].call = call;
    stage.report(event::TargetCalledOut{ship.owner(), call.target, ship.body.at});
}

void lapse_call_outs(const StepContext& stage) {
    const CallOutRules& rules = stage.rules().call_outs;
    for (std::size_t seat = 0; seat < stage.world.players.size(); ++seat) {
        PlayerState& player = stage.world.players[seat];
        if (stage.world.ship_in(static_cast<PlayerSeat>(seat)) == nullptr) player.call.reset();
        if (!player.call) continue;
        const Ticks age = stage.world.now - player.call->at;
        const Target& target = player.call->target;
        if (target == Target{} ? age >= rules.recall
                               : age >= rules.lasts || !locate(stage.world, stage.content, target))
            player.call.reset();
    }
}

const Ship* lead_of(const World& world, const GameContent& content, const Ship& wingman) {
    if (!type_of(wingman, content).hull.wingman) return nullptr;
    const Ship* player = world.any_player();
    for (std::size_t seat = 0; player != nullptr && seat < world.players.size(); ++seat) {
        const auto& call = world.players[seat].call;
        const auto& heeded = world.players[index_of(*player->seat)].call;
        const Ship* caller = world.ship_in(static_cast<PlayerSeat>(seat));
        if (caller != nullptr && call && (!heeded || call->at > heeded->at)) player = caller;
    }
    return player != nullptr && player->team == wingman.team ? player : nullptr;
}

}  // namespace toroids

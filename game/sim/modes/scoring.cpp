#include "sim/modes/scoring.hpp"

#include <algorithm>

namespace toroids {
namespace {

// A hostile shot counts as a graze only after its closest approach, so a shot that hits never does.
int count_grazes(const StepContext& stage, const Ship& ship) {
    World& world = stage.world;
    const float reach = mover_of(ship, stage.content).radius + stage.rules().score.graze_gap;
    int grazes = 0;
    for (Shot& shot : world.shots) {
        const Vec2 way = world.torus.displacement(shot.mover.at, ship.body.at);
        if (shot.grazed || shot.owner.team == ship.team || length(way) > reach ||
            dot(way, shot.mover.velocity - ship.body.velocity) > 0)
            continue;
        shot.grazed = true;
        ++grazes;
        stage.report(event::ShotGrazed{shot.mover.at});
    }
    return grazes;
}

float risk_taken(const StepContext& stage, const Ship& ship) {
    const ScoreRules& rules = stage.rules().score;
    const auto is_close_kill = [&](const DamageInfo& blow) {
        return blow.source && blow.source->seat == ship.seat &&
               stage.world.torus.distance(ship.body.at, blow.at) < rules.close;
    };
    float risk = 0;
    for (const Event& event : stage.events) {
        if (const auto* kill = std::get_if<event::ShipDestroyed>(&event)) {
            if (kill->wreck.team != ship.team && is_close_kill(kill->blow))
                risk += rules.close_kill;
        } else if (const auto* rock = std::get_if<event::RockDestroyed>(&event)) {
            if (is_close_kill(rock->blow)) risk += rules.close_rock;
        } else if (const auto* feat = std::get_if<event::PointsScored>(&event)) {
            if (feat->seat == ship.seat && feat->bonus != ScoreBonus::None &&
                feat->bonus != ScoreBonus::Wave)
                risk += rules.counter;
        }
    }
    if (ship.is_shielded(stage.world.now)) return risk;
    return risk + rules.graze * static_cast<float>(count_grazes(stage, ship));
}

void run_heat(const StepContext& stage, PlayerState& player, const Ship& ship) {
    const ScoreRules& rules = stage.rules().score;
    const Ticks now = stage.world.now;
    const int before = player.multiplier();
    const float risk = risk_taken(stage, ship);
    if (risk > 0) player.last_risk = now;
    // Each increase of the multiplier takes more risk than the last.
    player.heat += risk / std::sqrt(static_cast<float>(before));
    if (ship.shield.raised || now - player.last_risk > rules.hold)
        player.heat -= rules.drain * tick_seconds;
    if (ship.last_hurt == now) player.heat *= rules.kept_when_hit;
    player.heat = std::clamp(player.heat, 0.0f, static_cast<float>(rules.highest) - 0.01f);
    if (player.multiplier() != before)
        stage.report(
            event::MultiplierChanged{ship.owner(), ship.body.at, before, player.multiplier()});
}

}  // namespace

void award(const StepContext& stage, std::optional<PlayerSeat> seat, int points, ScoreBonus bonus,
           Point at) {
    PlayerState* player = stage.tally(seat);
    if (!player || points == 0) return;
    points *= player->multiplier();
    player->score += points;
    stage.report(event::PointsScored{*seat, points, bonus, at});
}

void run_scoring(const StepContext& stage) {
    const ScoreRules& rules = stage.rules().score;
    for (const Ship& ship : stage.world.ships) {
        PlayerState* player = stage.tally(ship.seat);
        if (!player) continue;
        run_heat(stage, *player, ship);
        if (rules.extra_life > 0 && player->score >= next_life_at(rules, player->lives_won)) {
            ++player->lives_won;
            ++player->lives;
            stage.report(event::LifeWon{ship.owner(), ship.body.at});
        }
    }
}

std::int64_t next_life_at(const ScoreRules& rules, int won) {
    return std::int64_t{rules.extra_life} * (won + 1) * (won + 2) / 2;
}

PlayerState totals_of(const World& world) {
    PlayerState all;
    for (const PlayerState& player : world.players) {
        all.score += player.score;
        all.deaths += player.deaths;
        all.shots += player.shots;
        all.hits += player.hits;
        all.rocks_destroyed += player.rocks_destroyed;
    }
    return all;
}

}  // namespace toroids

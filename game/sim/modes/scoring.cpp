#include "sim/modes/scoring.hpp"

#include <algorithm>

namespace toroids {
namespace {

// A hostile shot counts as a graze only after its closest approach, so a shot that hits never does.
int count_grazes(const StepContext& context, const Ship& ship) {
    World& world = context.world;
    const float graze_range =
        mover_of(ship, context.content).radius + context.rules().score.graze_gap;
    int grazes = 0;
    for (Shot& shot : world.shots) {
        const Vec2 offset = world.space.displacement(shot.mover.at, ship.body.at);
        if (shot.grazed || shot.owner.team == ship.team || length(offset) > graze_range ||
            dot(offset, shot.mover.velocity - ship.body.velocity) > 0)
            continue;
        shot.grazed = true;
        ++grazes;
        context.emit(event::ShotGrazed{shot.mover.at});
    }
    return grazes;
}

float risk_taken(const StepContext& context, const Ship& ship) {
    const ScoreRules& rules = context.rules().score;
    const auto is_close_kill = [&](const DamageInfo& damage) {
        return damage.source && damage.source->seat == ship.seat &&
               context.world.space.distance(ship.body.at, damage.at) < rules.close;
    };
    float risk = 0;
    for (const Event& event : context.events) {
        if (const auto* kill = std::get_if<event::ShipDestroyed>(&event)) {
            if (kill->wreck.team != ship.team && is_close_kill(kill->damage))
                risk += rules.close_kill;
        } else if (const auto* rock = std::get_if<event::RockDestroyed>(&event)) {
            if (is_close_kill(rock->damage)) risk += rules.close_rock;
        } else if (const auto* scored = std::get_if<event::PointsScored>(&event)) {
            if (scored->seat == ship.seat && scored->bonus != ScoreBonus::None &&
                scored->bonus != ScoreBonus::Wave)
                risk += rules.counter;
        }
    }
    if (ship.is_shielded(context.world.now)) return risk;
    return risk + rules.graze * static_cast<float>(count_grazes(context, ship));
}

void update_heat(const StepContext& context, PlayerState& player, const Ship& ship) {
    const ScoreRules& rules = context.rules().score;
    const Ticks now = context.world.now;
    const int before = player.multiplier();
    const float risk = risk_taken(context, ship);
    if (risk > 0) player.last_risk = now;
    // Each increase of the multiplier takes more risk than the last.
    player.heat += risk / std::sqrt(static_cast<float>(before));
    if (ship.shield.raised || now - player.last_risk > rules.hold)
        player.heat -= rules.drain * tick_seconds;
    if (ship.last_hurt == now) player.heat *= rules.kept_when_hit;
    player.heat = std::clamp(player.heat, 0.0f, static_cast<float>(rules.highest) - 0.01f);
    if (player.multiplier() != before)
        context.emit(
            event::MultiplierChanged{ship.identity(), ship.body.at, before, player.multiplier()});
}

// Whether the bonus can be earned again and again without destroying anything of worth.
bool is_repeatable(ScoreBonus bonus, const ObjectiveDef& objective) {
    switch (bonus) {
        case ScoreBonus::None:
        case ScoreBonus::Reloading:
        case ScoreBonus::Leader:
        case ScoreBonus::Broken:
        case ScoreBonus::Shattered: return false;
        case ScoreBonus::RelayStolen:
        case ScoreBonus::RelayShot: return !objective.counts_relays;
        case ScoreBonus::Interrupt:
        case ScoreBonus::Steal:
        case ScoreBonus::Wave:
        case ScoreBonus::Mine: break;
    }
    return true;
}

}  // namespace

bool is_overtime(const World& world, const GameContent& content) {
    return !content.level.objective.is_won_by_waiting &&
           world.now - world.progress.last_milestone >= content.assets.rules.score.overtime_after;
}

void award_points(const StepContext& context, std::optional<PlayerSeat> seat, int points,
                  ScoreBonus bonus, Point at) {
    PlayerState* player = context.scoring_player(seat);
    if (!player || points == 0) return;
    if (is_repeatable(bonus, context.content.level.objective) &&
        is_overtime(context.world, context.content))
        return;
    points *= player->multiplier();
    player->score += points;
    context.emit(event::PointsScored{*seat, points, bonus, at});
}

void run_scoring(const StepContext& context) {
    const ScoreRules& rules = context.rules().score;
    for (const Ship& ship : context.world.ships) {
        PlayerState* player = context.scoring_player(ship.seat);
        if (!player) continue;
        update_heat(context, *player, ship);
        if (rules.extra_life > 0 && !context.content.level.is_duel() &&
            player->score >= next_extra_life_score(rules, player->lives_won)) {
            ++player->lives_won;
            ++player->lives;
            context.emit(event::LifeWon{ship.identity(), ship.body.at});
        }
    }
}

std::int64_t next_extra_life_score(const ScoreRules& rules, int lives_won) {
    return std::int64_t{rules.extra_life} * (lives_won + 1) * (lives_won + 2) / 2;
}

PlayerState player_totals(const World& world, PlayerState totals) {
    for (const PlayerState& player : world.players) {
        totals.score += player.score;
        totals.deaths += player.deaths;
        totals.shots += player.shots;
        totals.hits += player.hits;
        totals.rocks_destroyed += player.rocks_destroyed;
    }
    return totals;
}

}  // namespace toroids

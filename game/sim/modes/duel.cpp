#include "sim/modes/duel.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "sim/combat/damage.hpp"

namespace toroids {
namespace {

struct DuelStanding {
    TeamId team{};
    int ships = 0;
    float hull = 0;  ///< The sum, over the ships in play, of the share of its hull that each has.
    int damage = 0;
};

float hull_share(const Ship& ship, const GameContent& content) {
    return static_cast<float>(ship.health) / static_cast<float>(type_of(ship, content).hull.health);
}

std::vector<DuelStanding> duel_standings(const World& world, const GameContent& content) {
    const LevelDef& level = content.level;
    std::vector<DuelStanding> standings;
    if (level.is_duel()) {
        for (std::size_t seat = 0; seat < world.players.size(); ++seat) {
            const int lives = world.players[seat].lives;
            const Ship* ship = world.player_ship(static_cast<PlayerSeat>(seat));
            // A ship that is about to respawn will be whole.
            standings.push_back(
                {level.start_of(seat).team, lives, ship ? hull_share(*ship, content) : 1});
        }
    } else {
        for (std::size_t team = 0; team < level.teams.size(); ++team)
            standings.push_back({static_cast<TeamId>(team)});
        for (const Ship& ship : world.ships) {
            if (!is_combatant(ship, content)) continue;
            ++standings[index_of(ship.team)].ships;
            standings[index_of(ship.team)].hull += hull_share(ship, content);
        }
    }
    for (DuelStanding& standing : standings)
        standing.damage = world.teams.at(index_of(standing.team)).damage;
    return standings;
}

}  // namespace

void update_safe_zone(const StepContext& context) {
    World& world = context.world;
    if (!context.content.level.forces_result) world.duel.reset();
    if (!context.content.level.forces_result || world.progress.outcome) return;
    if (!world.duel) world.duel.emplace();

    const DuelRules& rules = context.rules().duel;
    const Vec2 half_size = world.space.size() / 2;
    const float full_radius = length(half_size) + 1;
    const float final_radius = std::min(rules.zone_radius, full_radius);
    const float closed = std::clamp(
        to_seconds(world.now - rules.zone_after) / to_seconds(rules.zone_closes_in), 0.0f, 1.0f);
    world.duel->zone = {.centre = world.level_point(half_size),
                        .radius = std::lerp(full_radius, final_radius, closed),
                        .final_radius = final_radius,
                        .closes_from = rules.zone_after,
                        .closes_until = rules.zone_after + rules.zone_closes_in};
    if (world.now == rules.zone_after) context.emit(event::SafeZoneClosing{});
}

void damage_ships_outside_zone(const StepContext& context) {
    World& world = context.world;
    if (!world.duel) return;
    const SafeZone& zone = world.duel->zone;
    const auto were_outside = std::exchange(world.duel->outside, {});
    if (world.progress.outcome) return;
    for (Ship& ship : world.ships) {
        if (!is_combatant(ship, context.content) || zone.contains(world.space, ship.body.at))
            continue;
        const auto* earlier = find_by_id(were_outside, ship.id);
        Ticks since = earlier ? earlier->since : world.now;
        if (world.now - since >= context.rules().duel.zone_hit_every) {
            since = world.now;
            const Vec2 inwards = unit(world.space.displacement(ship.body.at, zone.centre), {1, 0});
            damage_ship(context, ship,
                        {.cause = DamageCause::Zone, .at = ship.body.at, .direction = inwards});
        }
        world.duel->outside.push_back({ship.id, since});
    }
}

std::optional<DuelResult> decide_duel(const StepContext& context, bool is_time_up) {
    const std::vector<PlayerState>& players = context.world.players;
    const auto players_out = std::ranges::count(players, 0, &PlayerState::lives);
    if (players_out == 1) {
        const std::size_t survivor = players.front().lives > 0 ? 0 : 1;
        return DuelResult{context.content.level.start_of(survivor).team, DuelDecider::Knockout};
    }
    return players_out > 0 || is_time_up ? std::optional(break_tie(context)) : std::nullopt;
}

DuelResult break_tie(const StepContext& context) {
    std::vector<DuelStanding> leaders = duel_standings(context.world, context.content);
    const auto has_sole_leader_in = [&](auto DuelStanding::* figure) {
        const auto best = std::ranges::max(leaders, {}, figure).*figure;
        std::erase_if(leaders, [&](const DuelStanding& side) { return side.*figure < best; });
        return leaders.size() == 1;
    };
    if (has_sole_leader_in(&DuelStanding::ships)) return {leaders[0].team, DuelDecider::Ships};
    if (has_sole_leader_in(&DuelStanding::hull)) return {leaders[0].team, DuelDecider::Hull};
    if (has_sole_leader_in(&DuelStanding::damage)) return {leaders[0].team, DuelDecider::Damage};
    return {leaders[context.world.random.below(leaders.size())].team, DuelDecider::Coin};
}

std::optional<PlayerSeat> winning_seat(const World& world, const LevelDef& level) {
    if (!level.is_duel() || !world.progress.winner) return std::nullopt;
    return static_cast<PlayerSeat>(world.progress.winner == level.rival->team ? 1 : 0);
}

}  // namespace toroids

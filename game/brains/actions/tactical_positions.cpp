#include "brains/actions/tactical_positions.hpp"

#include "brains/facts.hpp"
#include "toroids/ai/decide/hill_climb.hpp"
#include "toroids/ai/tactics/cover.hpp"

namespace toroids {
namespace {

// The gap between a hiding ship and its rock. It exceeds the margin of obstacle avoidance.
constexpr float hiding_gap = 34;
// A rock counts as a ship's cover only within this distance of it.
constexpr float max_cover_gap = 150;
// An enemy beyond this distance is little danger.
constexpr float danger_range = 560;
// A ship does not fly for longer than this to reach a rock, which seldom lasts that long.
constexpr float max_seconds_to_rock = 3;

using RockSighting = Sighting<RockId>;

// Returns the scanned rock with the lowest cost. `cost(Mover)` returns nullopt to reject a rock.
template <class CostFunction>
std::optional<RockSighting> best_rock(const AgentContext& agent, CostFunction cost) {
    std::optional<RockSighting> best;
    std::optional<float> lowest_cost;
    for (const auto& [id, seen] : agent.percept().tactical_scan.rocks) {
        const Mover rock = agent.extrapolate(seen);
        const std::optional<float> rock_cost = cost(rock);
        if (!rock_cost || (lowest_cost && *lowest_cost <= *rock_cost)) continue;
        lowest_cost = rock_cost;
        best = {id, rock};
    }
    return best;
}

// Returns the rock near `hider` that blocks the line from there to `seeker`, if there is one.
std::optional<RockSighting> rock_between(const AgentContext& agent, Point hider, Point seeker) {
    const ai::Segment line{hider, agent.space.displacement(hider, seeker)};
    return best_rock(agent, [&](Mover rock) -> std::optional<float> {
        const float gap = agent.space.distance(hider, rock.at) - rock.radius;
        rock.radius *= rock_core_fraction;
        if (gap > max_cover_gap || !ai::cast_ray(agent.space, line, {&rock, 1}))
            return std::nullopt;
        return gap;
    });
}

// Returns true if an ally is close to `place`, and closer to it than this ship is.
bool is_taken_by_ally(const AgentContext& agent, Point place) {
    const float own_distance = agent.space.distance(agent.ship.body.at, place);
    return std::ranges::any_of(agent.percept().tactical_scan.allies, [&](const AllyStatus& ally) {
        return agent.space.distance(agent.extrapolate(ally.mover).at, place) <
               std::min(own_distance, max_cover_gap);
    });
}

// One shot breaks any rock, so a rock that the enemy is aiming at costs more, in seconds.
float under_fire_cost(const AgentContext& agent, const Mover& rock) {
    return agent.off_enemy_aim(rock.at) < degrees(30) ? 1.5f : 0;
}

// Scores a candidate firing position. Higher is better.
float firing_position_score(const AgentContext& agent, Point at, const Mover& enemy, float range) {
    if (!agent.level_map.has_clearance(at, 2 * agent.self().radius)) return -no_measurement;
    const Vec2 offset = agent.space.displacement(enemy.at, at);
    float score = -std::abs(length(offset) - range) / 90 - seconds_to(agent, at) / 2;
    if (!clear_line_to(agent, at, enemy.at, agent.type.weapon.range())) score -= 4;
    // If the ship cannot see the enemy now, nearby positions score lower, whatever the map says.
    if (!agent.sees_enemy())
        score -=
            3 * std::max(0.0f, 1 - agent.space.distance(agent.ship.body.at, at) / max_cover_gap);
    // Prefer to be away from the enemy's facing, and near a rock for cover, but not dangerously
    // near.
    score -= dot(unit(offset), direction(agent.percept().enemy_appearance.facing)) / 2;
    float gap = no_measurement;
    for (const auto& rock : agent.percept().tactical_scan.rocks)
        gap = std::min(
            gap, agent.space.distance(at, agent.extrapolate(rock.mover).at) - rock.mover.radius);
    return score + (gap < agent.self().radius + hiding_gap ? -3 : std::max(0.0f, 1.5f - gap / 200));
}

FiringPosition search_firing_position(const AgentContext& agent, const Mover& enemy, float range) {
    constexpr float initial_step = 160;
    FiringPosition position;
    float best_score = 0;
    const auto evaluate = [&](Point at) {
        const float score = firing_position_score(agent, at, enemy, range);
        if (position.tried.empty() || score > best_score) {
            best_score = score;
            position.improvements.push_back(at);
        }
        position.tried.push_back(at);
        return score;
    };
    const Point best_point = ai::climb_from(agent.space, agent.ship.body.at, initial_step, evaluate,
                                            FiringPosition::max_evaluations)
                                 .best;
    if (clear_line_to(agent, best_point, enemy.at, agent.type.weapon.range()))
        position.best = best_point;
    return position;
}

}  // namespace

float seconds_to(const AgentContext& agent, Point place) {
    constexpr float cruise_speed_share = 0.8f;
    constexpr float detour_factor = 2;
    return agent.space.distance(agent.ship.body.at, place) /
           (cruise_speed_share * agent.type.handling.top_speed) *
           (agent.level_map.has_line_of_fire(agent.ship.body.at, place) ? 1 : detour_factor);
}

std::optional<Vec2> clear_line_to(const AgentContext& agent, Point from, Point to, float range) {
    return ai::line_of_fire(agent.space, from, to, range, agent.occluders(),
                            agent.level_map.walls());
}

Mover hiding_place(const AgentContext& agent, const Mover& rock) {
    return ai::hiding_place(agent.space, rock, agent.enemy()->at, agent.self().radius + hiding_gap);
}

Mover peeking_place(const AgentContext& agent, const Mover& rock) {
    return ai::peeking_place(agent.space, rock, agent.enemy()->at, agent.self().radius + hiding_gap,
                             agent.ship.body.at);
}

std::optional<RockSighting> best_cover(const AgentContext& agent, float range) {
    constexpr float max_range_scale = 1.7f;
    const auto enemy = agent.enemy();
    if (!enemy) return std::nullopt;
    return best_rock(agent, [&](const Mover& rock) -> std::optional<float> {
        const Point place = hiding_place(agent, rock).at;
        const float distance = agent.space.distance(rock.at, enemy->at);
        if (rock.radius * rock_core_fraction < agent.self().radius ||
            distance < 2 * rock.radius + hiding_gap || distance > max_range_scale * range ||
            seconds_to(agent, place) > max_seconds_to_rock ||
            length(rock.velocity) > agent.type.handling.top_speed / 2 ||
            is_taken_by_ally(agent, place) ||
            !agent.level_map.has_clearance(place, agent.self().radius))
            return std::nullopt;
        return seconds_to(agent, place) + std::abs(distance - range) / 300 - rock.radius / 100 +
               under_fire_cost(agent, rock);
    });
}

std::optional<RockSighting> best_rock_to_throw(const AgentContext& agent) {
    constexpr float max_radius = 85;
    constexpr FloatRange distances{130, 520};
    const auto enemy = agent.enemy();
    if (!enemy) return std::nullopt;
    return best_rock(agent, [&](const Mover& rock) -> std::optional<float> {
        const Point place = hiding_place(agent, rock).at;
        const float distance = agent.space.distance(rock.at, enemy->at);
        if (rock.radius > max_radius || distance < distances.low || distance > distances.high ||
            seconds_to(agent, place) > max_seconds_to_rock ||
            length(rock.velocity) > agent.type.handling.top_speed / 2 ||
            is_taken_by_ally(agent, place) ||
            !agent.level_map.has_line_of_fire(rock.at, enemy->at) ||
            !agent.level_map.has_clearance(place, agent.self().radius))
            return std::nullopt;
        return seconds_to(agent, place) + distance / 200 + under_fire_cost(agent, rock);
    });
}

std::optional<RockSighting> enemy_cover(const AgentContext& agent) {
    const auto enemy = agent.enemy();
    return enemy ? rock_between(agent, enemy->at, agent.ship.body.at) : std::nullopt;
}

std::optional<RockSighting> own_cover(const AgentContext& agent) {
    const auto enemy = agent.enemy();
    return enemy ? rock_between(agent, agent.ship.body.at, enemy->at) : std::nullopt;
}

bool is_exposed(const AgentContext& agent) {
    const auto enemy = agent.enemy();
    return enemy && clear_line_to(agent, agent.ship.body.at, enemy->at, danger_range);
}

std::optional<Point> best_firing_position(const ActionContext& agent, float range) {
    const auto enemy = agent.enemy();
    if (!enemy) return std::nullopt;
    return agent.state<FiringPositionCache>()
        .poll(agent.now, FiringPosition::cache_duration,
              [&] { return search_firing_position(agent, *enemy, range); })
        .best;
}

std::optional<Point> predicted_enemy_position(const AgentContext& agent) {
    constexpr float min_moving_speed = 60;
    // In a stalemate there is no minimum lead, so mines land on top of an enemy that is camping.
    const float min_lead_distance = agent.is_stalemate ? 0 : 230;
    const auto enemy = agent.enemy();
    if (!enemy) return std::nullopt;
    const float speed = length(enemy->velocity);
    const Vec2 course = speed > min_moving_speed
                            ? enemy->velocity / speed
                            : direction(agent.percept().enemy_appearance.facing);
    const float lead_distance =
        std::max(min_lead_distance, speed * (to_seconds(agent.rules.mines.arming) + 0.7f));
    return agent.space.moved(enemy->at,
                             agent.level_map.terrain().reach({enemy->at, course * lead_distance},
                                                             agent.rules.mines.radius));
}

}  // namespace toroids

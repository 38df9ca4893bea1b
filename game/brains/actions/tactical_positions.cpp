#include "brains/actions/tactical_positions.hpp"

#include "brains/facts.hpp"
#include "toroids/ai/decide/hill_climb.hpp"
#include "toroids/ai/tactics/cover.hpp"

namespace toroids {
namespace {

// The gap between a hiding ship and its rock. It exceeds the margin of obstacle avoidance.
constexpr float hiding_gap = 34;
// A rock counts as a ship's cover only within this distance of it.
constexpr float cover_reach = 150;
// An enemy beyond this distance is little danger.
constexpr float danger_range = 560;

using RockSighting = Sighting<RockId>;

// Returns the scanned rock with the lowest cost. `cost(Mover)` returns nullopt to reject a rock.
template <class Cost>
std::optional<RockSighting> best_rock(const AgentContext& s, Cost cost) {
    std::optional<RockSighting> best;
    std::optional<float> least;
    for (const auto& [id, seen] : s.mind.perception.percept.survey.rocks) {
        const Mover rock = s.current(seen);
        const std::optional<float> price = cost(rock);
        if (!price || (least && *least <= *price)) continue;
        least = price;
        best = {id, rock};
    }
    return best;
}

// Returns the rock near `hider` that blocks the line from there to `seeker`, if there is one.
std::optional<RockSighting> screen_of(const AgentContext& s, Point hider, Point seeker) {
    const ai::Segment line{hider, s.torus.displacement(hider, seeker)};
    return best_rock(s, [&](Mover rock) -> std::optional<float> {
        const float gap = s.torus.distance(hider, rock.at) - rock.radius;
        rock.radius *= rock_heart;
        if (gap > cover_reach || !ai::cast_ray(s.torus, line, {&rock, 1})) return std::nullopt;
        return gap;
    });
}

// Returns true if an ally is close to `place`, and closer to it than this ship is.
bool is_taken(const AgentContext& s, Point place) {
    const float mine = s.torus.distance(s.ship.body.at, place);
    return std::ranges::any_of(s.mind.perception.percept.survey.comrades,
                               [&](const AllyStatus& comrade) {
                                   return s.torus.distance(s.current(comrade.mover).at, place) <
                                          std::min(mine, cover_reach);
                               });
}

// Scores a candidate firing position. Higher is better.
float merit_of_perch(const AgentContext& s, Point at, const Mover& enemy, float range) {
    if (!s.chart.has_room(at, 2 * s.self().radius)) return -nothing;
    const Vec2 way = s.torus.displacement(enemy.at, at);
    float merit = -std::abs(length(way) - range) / 90 - seconds_to(s, at) / 2;
    if (!line_to(s, at, enemy.at, s.type.weapon.range())) merit -= 4;
    // If the ship cannot see the enemy now, nearby positions score lower, whatever the map says.
    if (!s.sees_enemy())
        merit -= 3 * std::max(0.0f, 1 - s.torus.distance(s.ship.body.at, at) / cover_reach);
    // Prefer to be away from the enemy's facing, and near a rock for cover, but not dangerously
    // near.
    merit -= dot(unit(way), direction(s.mind.perception.percept.enemy_facing)) / 2;
    float gap = nothing;
    for (const auto& rock : s.mind.perception.percept.survey.rocks)
        gap = std::min(gap, s.torus.distance(at, s.current(rock.mover).at) - rock.mover.radius);
    return merit + (gap < s.self().radius + hiding_gap ? -3 : std::max(0.0f, 1.5f - gap / 200));
}

FiringPosition climb_to_perch(const AgentContext& s, const Mover& enemy, float range) {
    constexpr float stride = 160;
    FiringPosition perch;
    float highest = 0;
    const auto merit = [&](Point at) {
        const float height = merit_of_perch(s, at, enemy, range);
        if (perch.tried.empty() || height > highest) {
            highest = height;
            perch.ascent.push_back(at);
        }
        perch.tried.push_back(at);
        return height;
    };
    const Point top =
        ai::climb_from(s.torus, s.ship.body.at, stride, merit, FiringPosition::budget).best;
    if (line_to(s, top, enemy.at, s.type.weapon.range())) perch.best = top;
    return perch;
}

}  // namespace

float seconds_to(const AgentContext& s, Point place) {
    constexpr float cruising = 0.8f;
    constexpr float detour = 2;
    return s.torus.distance(s.ship.body.at, place) / (cruising * s.type.handling.top_speed) *
           (s.chart.is_clear(s.ship.body.at, place) ? 1 : detour);
}

std::optional<Vec2> line_to(const AgentContext& s, Point from, Point to, float range) {
    return ai::line_of_fire(s.torus, from, to, range, s.screens(), s.chart.walls());
}

Mover hiding_place(const AgentContext& s, const Mover& rock) {
    return ai::hiding_place(s.torus, rock, s.enemy()->at, s.self().radius + hiding_gap);
}

Mover peeking_place(const AgentContext& s, const Mover& rock) {
    return ai::peeking_place(s.torus, rock, s.enemy()->at, s.self().radius + hiding_gap,
                             s.ship.body.at);
}

std::optional<RockSighting> best_cover(const AgentContext& s, float range) {
    const auto enemy = s.enemy();
    if (!enemy) return std::nullopt;
    return best_rock(s, [&](const Mover& rock) -> std::optional<float> {
        const Point place = hiding_place(s, rock).at;
        const float distance = s.torus.distance(rock.at, enemy->at);
        if (rock.radius * rock_heart < s.self().radius || distance < 2 * rock.radius + hiding_gap ||
            length(rock.velocity) > s.type.handling.top_speed / 2 || is_taken(s, place) ||
            !s.chart.has_room(place, s.self().radius))
            return std::nullopt;
        return seconds_to(s, place) + std::abs(distance - range) / 300 - rock.radius / 100;
    });
}

std::optional<RockSighting> best_missile(const AgentContext& s) {
    constexpr float heaviest = 85;
    constexpr FloatRange distances{200, 700};
    const auto enemy = s.enemy();
    if (!enemy) return std::nullopt;
    return best_rock(s, [&](const Mover& rock) -> std::optional<float> {
        const Point place = hiding_place(s, rock).at;
        const float distance = s.torus.distance(rock.at, enemy->at);
        if (rock.radius > heaviest || distance < distances.low || distance > distances.high ||
            length(rock.velocity) > s.type.handling.top_speed / 2 || is_taken(s, place) ||
            !s.chart.is_clear(rock.at, enemy->at) || !s.chart.has_room(place, s.self().radius))
            return std::nullopt;
        return seconds_to(s, place) + distance / 500;
    });
}

std::optional<RockSighting> enemy_cover(const AgentContext& s) {
    const auto enemy = s.enemy();
    return enemy ? screen_of(s, enemy->at, s.ship.body.at) : std::nullopt;
}

bool is_in_cover(const AgentContext& s) {
    const auto enemy = s.enemy();
    return enemy && screen_of(s, s.ship.body.at, enemy->at);
}

bool is_exposed(const AgentContext& s) {
    const auto enemy = s.enemy();
    return enemy && line_to(s, s.ship.body.at, enemy->at, danger_range);
}

std::optional<Point> best_perch(const ActionContext& s, float range) {
    const auto enemy = s.enemy();
    if (!enemy) return std::nullopt;
    return s.state<FiringPositionCache>()
        .poll(s.now, FiringPosition::kept, [&] { return climb_to_perch(s, *enemy, range); })
        .best;
}

std::optional<Point> predicted_route(const AgentContext& s) {
    constexpr float under_way = 60;
    // In a stalemate there is no minimum lead, so mines land on top of an enemy that is camping.
    const float nearest = s.restless ? 0 : 230;
    const auto enemy = s.enemy();
    if (!enemy) return std::nullopt;
    const float speed = length(enemy->velocity);
    const Vec2 course = speed > under_way ? enemy->velocity / speed
                                          : direction(s.mind.perception.percept.enemy_facing);
    const float ahead = std::max(nearest, speed * (to_seconds(s.rules.mines.arming) + 0.7f));
    return s.torus.moved(
        enemy->at, s.chart.terrain().reach({enemy->at, course * ahead}, s.rules.mines.radius));
}

}  // namespace toroids

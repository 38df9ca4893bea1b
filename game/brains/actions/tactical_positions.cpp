#include "brains/actions/tactical_positions.hpp"

#include "toroids/ai/tactics/cover.hpp"
#include "toroids/ai/tactics/cover_selection.hpp"

namespace toroids {
namespace {

// The gap between a hiding ship and its rock. It exceeds the margin of obstacle avoidance.
constexpr float hiding_gap = 34;
// A rock counts as a ship's cover only within this distance of it.
constexpr float max_cover_gap = 150;
// An enemy beyond this distance is little danger.
constexpr float danger_range = 560;

using RockSighting = Sighting<RockId>;

// The ship and the walls, with no threat, rocks or allies.
ai::TacticalSituation situation_of(const AgentContext& agent) {
    constexpr float cruise_speed_share = 0.8f;
    return {.space = agent.space,
            .self = agent.self(),
            .speed = cruise_speed_share * agent.type.handling.top_speed,
            .walls = agent.level_map.walls()};
}

// The ship's tactical scan, extrapolated to now, and the situation that refers to it.
class ScannedSituation {
public:
    ScannedSituation(const AgentContext& agent, const Mover& enemy)
        : agent_(agent), enemy_(enemy.at) {
        for (const auto& rock : agent.percept().tactical_scan.rocks)
            rocks_.push_back(agent.extrapolate(rock.mover));
        for (const AllyStatus& ally : agent.percept().tactical_scan.allies)
            allies_.push_back(agent.extrapolate(ally.mover).at);
    }

    ai::TacticalSituation situation() const {
        ai::TacticalSituation whole = situation_of(agent_);
        whole.threat = enemy_;
        whole.threat_aim = agent_.percept().enemy_appearance.aim;
        whole.obstacles = rocks_;
        whole.solid_share = rock_core_fraction;
        whole.allies = allies_;
        whole.has_room = [&map = agent_.level_map](Point at, float clearance) {
            return map.has_clearance(at, clearance);
        };
        return whole;
    }

    std::optional<RockSighting> rock(std::optional<std::size_t> index) const {
        if (!index) return std::nullopt;
        return RockSighting{agent_.percept().tactical_scan.rocks[*index].id, rocks_[*index]};
    }

private:
    const AgentContext& agent_;
    Point enemy_;
    AgentContext::MoverList rocks_;
    SmallVector<Point, 16> allies_;
};

ai::CoverParams cover_params(const AgentContext& agent, float range) {
    return {.gap = hiding_gap,
            .preferred_range = range,
            .max_range = 1.7f * range,
            .max_seconds = 3,  // A rock seldom lasts longer.
            .max_obstacle_speed = agent.type.handling.top_speed / 2,
            .ally_distance = max_cover_gap,
            .range_per_second = 300,
            .radius_per_second = 100,
            .aimed_at_cost = 1.5f,  // One shot breaks any rock.
            .uses_walls = false};
}

std::optional<RockSighting> rock_between(const AgentContext& agent, const Mover& enemy, Point hider,
                                         Point seeker) {
    const ScannedSituation scan(agent, enemy);
    return scan.rock(ai::obstacle_between(scan.situation(), hider, seeker, max_cover_gap));
}

ai::FiringPosition search_firing_position(const AgentContext& agent, const Mover& enemy,
                                          float range) {
    const ScannedSituation scan(agent, enemy);
    ai::TacticalSituation situation = scan.situation();
    situation.threat_aim = agent.percept().enemy_appearance.facing;
    return ai::find_firing_position(situation,
                                    {.preferred_range = range,
                                     .max_range = agent.type.weapon.range(),
                                     .range_per_point = 90,
                                     .step = 160,
                                     .margin = agent.self().radius,
                                     .leave_distance = agent.sees_enemy() ? 0 : max_cover_gap,
                                     .cover_gap_per_point = 200,
                                     .min_cover_gap = hiding_gap});
}

}  // namespace

float seconds_to(const AgentContext& agent, Point place) {
    return situation_of(agent).seconds_to(place);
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
    const auto enemy = agent.enemy();
    if (!enemy) return std::nullopt;
    const ScannedSituation scan(agent, *enemy);
    const auto cover = ai::best_cover(scan.situation(), cover_params(agent, range));
    return cover ? scan.rock(cover->obstacle) : std::nullopt;
}

std::optional<RockSighting> best_rock_to_throw(const AgentContext& agent) {
    constexpr float max_radius = 85;
    constexpr FloatRange distances{130, 520};
    const auto enemy = agent.enemy();
    if (!enemy) return std::nullopt;
    const ScannedSituation scan(agent, *enemy);
    const ai::TacticalSituation situation = scan.situation();
    const ai::CoverParams params = cover_params(agent, distances.high);
    std::optional<std::size_t> best;
    float lowest_cost = 0;
    for (std::size_t i = 0; i < situation.obstacles.size(); ++i) {
        const Mover& rock = situation.obstacles[i];
        const float distance = agent.space.distance(rock.at, enemy->at);
        if (rock.radius > max_radius || distance < distances.low || distance > distances.high)
            continue;
        const auto seconds = ai::seconds_to_hide(situation, rock, params);
        if (!seconds || !agent.level_map.has_line_of_fire(rock.at, enemy->at)) continue;
        const float cost =
            *seconds + distance / 200 + ai::under_fire_cost(situation, rock.at, params);
        if (best && lowest_cost <= cost) continue;
        best = i;
        lowest_cost = cost;
    }
    return scan.rock(best);
}

std::optional<RockSighting> enemy_cover(const AgentContext& agent) {
    const auto enemy = agent.enemy();
    return enemy ? rock_between(agent, *enemy, enemy->at, agent.ship.body.at) : std::nullopt;
}

std::optional<RockSighting> own_cover(const AgentContext& agent) {
    const auto enemy = agent.enemy();
    return enemy ? rock_between(agent, *enemy, agent.ship.body.at, enemy->at) : std::nullopt;
}

bool is_exposed(const AgentContext& agent) {
    const auto enemy = agent.enemy();
    return enemy && clear_line_to(agent, agent.ship.body.at, enemy->at, danger_range);
}

std::optional<Point> best_firing_position(const ActionContext& agent, float range) {
    const auto enemy = agent.enemy();
    if (!enemy) return std::nullopt;
    return agent.state<FiringPositionCache>()
        .poll(agent.now, firing_position_lifetime,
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

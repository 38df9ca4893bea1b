#include "toroids/ai/tactics/firing_position.hpp"

#include <algorithm>

#include "toroids/ai/decide/hill_climb.hpp"

namespace toroids::ai {
namespace {

bool has_firing_line(const TacticalSituation& situation, Point at,
                     const FiringPositionParams& params) {
    const bool is_unlimited = std::isinf(params.max_range);
    return situation
        .line_of_fire_from(at, is_unlimited ? length(situation.space.size()) : params.max_range)
        .has_value();
}

float nearby_cover_score(const TacticalSituation& situation, Point at,
                         const FiringPositionParams& params) {
    float gap = std::numeric_limits<float>::infinity();
    for (const Mover& obstacle : situation.obstacles)
        gap = std::min(gap, situation.space.distance(at, obstacle.at) - obstacle.radius);
    if (gap < situation.self.radius + params.min_cover_gap) return -params.crowded_cost;
    return std::max(0.0f, params.cover_bonus - gap / params.cover_gap_per_point);
}

}  // namespace

float firing_position_score(const TacticalSituation& situation, Point at,
                            const FiringPositionParams& params) {
    if (!situation.can_stand_at(at, situation.self.radius + params.margin))
        return -std::numeric_limits<float>::infinity();
    const Vec2 offset = situation.space.displacement(situation.threat, at);
    float score = -std::abs(length(offset) - params.preferred_range) / params.range_per_point -
                  situation.seconds_to(at) / params.seconds_per_point;
    if (!has_firing_line(situation, at, params)) score -= params.blocked_cost;
    if (params.leave_distance > 0) {
        const float moved = situation.space.distance(situation.self.at, at);
        score -= params.stay_cost * std::max(0.0f, 1 - moved / params.leave_distance);
    }
    score -= dot(unit(offset), direction(situation.threat_aim)) * params.facing_cost;
    return score + nearby_cover_score(situation, at, params);
}

FiringPosition find_firing_position(const TacticalSituation& situation,
                                    const FiringPositionParams& params) {
    FiringPosition position;
    float best_score = 0;
    const auto evaluate = [&](Point at) {
        const float score = firing_position_score(situation, at, params);
        if (position.tried.empty() || score > best_score) {
            best_score = score;
            position.improvements.push_back(at);
        }
        position.tried.push_back(at);
        return score;
    };
    const Point best = climb_from(situation.space, situation.self.at, params.step, evaluate,
                                  params.max_evaluations)
                           .best;

    if (has_firing_line(situation, best, params)) position.best = best;
    return position;
}

}  // namespace toroids::ai

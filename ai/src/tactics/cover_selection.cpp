#include "toroids/ai/tactics/cover_selection.hpp"

#include <algorithm>

#include "toroids/ai/tactics/cover.hpp"

namespace toroids::ai {
namespace {

bool is_taken_by_ally(const TacticalSituation& situation, Point place, const CoverParams& params) {
    const float reach =
        std::min(situation.space.distance(situation.self.at, place), params.ally_distance);
    return std::ranges::any_of(situation.allies, [&](Point ally) {
        return situation.space.distance(ally, place) < reach;
    });
}

std::optional<float> seconds_to_free_place(const TacticalSituation& situation, Point place,
                                           const CoverParams& params) {
    const float seconds = situation.seconds_to(place);
    if (seconds > params.max_seconds || is_taken_by_ally(situation, place, params) ||
        !situation.can_stand_at(place, situation.self.radius))
        return std::nullopt;
    return seconds;
}

Mover place_behind(const TacticalSituation& situation, const Mover& obstacle,
                   const CoverParams& params) {
    return hiding_place(situation.space, obstacle, situation.threat,
                        situation.self.radius + params.gap);
}

std::optional<CoverPoint> cover_behind_obstacle(const TacticalSituation& situation,
                                                std::size_t index, const CoverParams& params) {
    const Mover& obstacle = situation.obstacles[index];
    const float range = situation.space.distance(obstacle.at, situation.threat);
    // The threat can step round an obstacle that it is right beside.
    if (obstacle.radius * situation.solid_share < situation.self.radius ||
        range < 2 * obstacle.radius + params.gap || range > params.max_range)
        return std::nullopt;
    const auto seconds = seconds_to_hide(situation, obstacle, params);
    if (!seconds) return std::nullopt;
    return CoverPoint{place_behind(situation, obstacle, params), index,
                      *seconds +
                          std::abs(range - params.preferred_range) / params.range_per_second -
                          obstacle.radius / params.radius_per_second +
                          under_fire_cost(situation, obstacle.at, params)};
}

// Whether walls hide the whole width of the agent, by every way round the world that is in range.
bool is_hidden_by_walls(const TacticalSituation& situation, Point place, float max_range) {
    const Space& space = situation.space;
    const float range = std::max(space.distance(situation.threat, place),
                                 std::min(max_range, length(space.size())));
    const Vec2 side =
        right_of(unit(space.displacement(situation.threat, place))) * situation.self.radius;
    return std::ranges::none_of(std::initializer_list<Vec2>{{}, side, -side}, [&](Vec2 offset) {
        return line_of_fire(space, situation.threat, space.moved(place, offset),
                            range + 2 * situation.self.radius, {}, situation.walls)
            .has_value();
    });
}

// `along_wall` is the distance from the wall's start.
std::optional<CoverPoint> cover_behind_wall(const TacticalSituation& situation, const Wall& wall,
                                            float along_wall, const CoverParams& params) {
    const Space& space = situation.space;
    const Vec2 course = unit(wall.line.span);
    const Point core = space.moved(wall.line.start, course * along_wall);
    const Vec2 from_threat = space.displacement(situation.threat, core);
    const Vec2 normal = right_of(course) * (cross(course, from_threat) < 0 ? -1.0f : 1.0f);
    // The extra hundredth keeps a place with no gap clear of the wall in spite of rounding.
    const float offset = 1.01f * (wall.radius + situation.self.radius) + params.gap;
    const Point place = space.moved(core, unit(normal, unit(from_threat)) * offset);
    const float range = length(from_threat);
    if (range > params.max_range) return std::nullopt;
    const auto seconds = seconds_to_free_place(situation, place, params);
    if (!seconds || !is_hidden_by_walls(situation, place, params.max_range)) return std::nullopt;
    return CoverPoint{{place},
                      std::nullopt,
                      *seconds +
                          std::abs(range - params.preferred_range) / params.range_per_second +
                          under_fire_cost(situation, core, params)};
}

}  // namespace

std::optional<CoverPoint> best_cover(const TacticalSituation& situation, const CoverParams& params,
                                     DebugSink debug) {
    const float radius = situation.self.radius;
    std::optional<CoverPoint> best;
    const auto consider = [&](const std::optional<CoverPoint>& candidate) {
        if (!candidate) return;
        debug.cross(Layer::Planning, Tone::Faint, candidate->place.at, radius / 2);
        if (!best || candidate->cost < best->cost) best = candidate;
    };
    for (std::size_t i = 0; i < situation.obstacles.size(); ++i)
        consider(cover_behind_obstacle(situation, i, params));
    for (const Wall& wall : params.uses_walls ? situation.walls : std::span<const Wall>()) {
        // The candidates are just inside each end, at the middle, and abreast of the agent.
        const float whole = length(wall.line.span);
        const float inset = std::min(2 * radius, whole / 2);
        const float abreast =
            whole / 2 +
            dot(situation.space.displacement(
                    situation.space.moved(wall.line.start, wall.line.span / 2), situation.self.at),
                unit(wall.line.span));
        for (const float along_wall :
             {inset, whole - inset, whole / 2, std::clamp(abreast, inset, whole - inset)})
            consider(cover_behind_wall(situation, wall, along_wall, params));
    }
    if (best) debug.circle(Layer::Planning, Tone::Strong, best->place.at, radius);
    return best;
}

std::optional<float> seconds_to_hide(const TacticalSituation& situation, const Mover& obstacle,
                                     const CoverParams& params) {
    if (length(obstacle.velocity) > params.max_obstacle_speed) return std::nullopt;
    return seconds_to_free_place(situation, place_behind(situation, obstacle, params).at, params);
}

float under_fire_cost(const TacticalSituation& situation, Point cover, const CoverParams& params) {
    const Angle off_aim =
        abs(turn_between(situation.threat_aim, situation.space.bearing(situation.threat, cover)));
    return off_aim < params.aimed_at_angle ? params.aimed_at_cost : 0;
}

std::optional<std::size_t> obstacle_between(const TacticalSituation& situation, Point hider,
                                            Point seeker, float max_gap) {
    const Segment line{hider, situation.space.displacement(hider, seeker)};
    std::optional<std::size_t> nearest;
    for (std::size_t i = 0; i < situation.obstacles.size(); ++i) {
        Mover core = situation.obstacles[i];
        const float gap = situation.space.distance(hider, core.at) - core.radius;
        core.radius *= situation.solid_share;
        if ((nearest ? gap >= max_gap : gap > max_gap) ||
            !cast_ray(situation.space, line, {&core, 1}))
            continue;
        nearest = i;
        max_gap = gap;
    }
    return nearest;
}

}  // namespace toroids::ai

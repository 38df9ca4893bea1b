#include "toroids/ai/navigation/following.hpp"

#include <algorithm>
#include <cmath>
#include <cstddef>

namespace toroids::ai {
namespace {

constexpr float prediction_seconds = 0.3f;
// A route doubles back if it is this many times as long as the straight way to a point on it.
constexpr float min_hairpin_detour = 2;

struct RouteLegProjection {
    std::size_t leg = 0;
    float fraction = 0;
    float distance = 0;  // From the agent to the projected point.
};

RouteLegProjection project_onto_leg(const Space& space, const Route& route, std::size_t leg,
                                    Point at) {
    const Segment line = route.segment(space, leg);
    // Measure from the leg's middle, so that a long leg is not seen from the wrong side of the
    // torus.
    const Vec2 offset =
        line.span / 2 + space.displacement(space.moved(line.start, line.span / 2), at);
    const float fraction = share_along(line.span, offset);
    return {leg, fraction, length(offset - line.span * fraction)};
}

// The end of the legs that the agent can follow from its current one, which is at the next link.
std::size_t end_of_stretch(const Route& route) {
    const auto link = route.next_link();
    return link ? std::max(link->leg, route.leg + 1) : route.legs();
}

// Scans forward only while each leg is nearer than the last, so that a route that doubles back is
// not cut short.
RouteLegProjection project_onto_route(const Space& space, const Route& route, Point at) {
    RouteLegProjection best = project_onto_leg(space, route, route.leg, at);
    while (best.leg + 1 < end_of_stretch(route)) {
        const RouteLegProjection next = project_onto_leg(space, route, best.leg + 1, at);
        if (next.distance > best.distance && best.fraction < 1) break;
        best = next;
    }
    return best;
}

}  // namespace

Point follow(const Space& space, Route& route, const Mover& self, PathFollowing following,
             float lookahead) {
    return chase_point(space, route, self, following, lookahead).at;
}

ChasePoint chase_point(const Space& space, Route& route, const Mover& self, PathFollowing following,
                       float lookahead) {
    RouteLegProjection projection = project_onto_route(space, route, self.at);
    route.leg = static_cast<std::uint32_t>(projection.leg);
    if (following == PathFollowing::Predictive)
        projection = project_onto_route(space, route, advanced(space, self, prediction_seconds).at);

    lookahead += projection.fraction * length(route.segment(space, projection.leg).span);
    const auto end = static_cast<std::uint32_t>(end_of_stretch(route));
    for (auto leg = static_cast<std::uint32_t>(projection.leg); leg < end; ++leg) {
        const Segment line = route.segment(space, leg);
        if (lookahead < length(line.span))
            return {space.moved(line.start, unit(line.span) * lookahead), leg};
        lookahead -= length(line.span);
    }
    return {route.points[end], end - 1};
}

void cut_hairpin(const Space& space, Route& route, const Mover& self, ChasePoint chase,
                 float reach) {
    const Vec2 way = space.displacement(self.at, chase.at);
    const bool is_under_way = dot(way, self.velocity) > 0 && length(way) >= reach;
    if (chase.leg <= route.leg || is_under_way) return;
    float by_route = space.distance(self.at, route.points[route.leg + 1]) +
                     space.distance(route.points[chase.leg], chase.at);
    for (std::uint32_t leg = route.leg + 1; leg < chase.leg; ++leg)
        by_route += length(route.segment(space, leg).span);
    if (by_route < min_hairpin_detour * length(way)) return;
    route.leg = chase.leg - 1;
    route.points[route.leg] = self.at;
    route.points[chase.leg] = chase.at;
}

float distance_left(const Space& space, const Route& route, Point at) {
    float left = space.distance(at, route.points[route.leg + 1U]);
    for (std::size_t leg = route.leg + 1U; leg < route.legs(); ++leg) {
        if (!route.link_at(leg)) left += length(route.segment(space, leg).span);
    }
    return left;
}

float cornering_speed(const Space& space, const Route& route, Point at, float speed,
                      float braking) {
    constexpr float min_speed_fraction = 0.3f;
    float max_speed = speed;
    float distance = space.distance(at, route.points[route.leg + 1U]);
    for (std::size_t leg = route.leg + 1U; leg < route.legs(); ++leg) {
        const Vec2 out = route.segment(space, leg).span;
        const bool is_link = route.link_at(leg).has_value();
        const float straightness =
            is_link ? 0 : dot(unit(route.segment(space, leg - 1).span), unit(out));
        const float at_corner = speed * std::max(min_speed_fraction, straightness);
        max_speed = std::min(max_speed, std::sqrt(at_corner * at_corner + 2 * braking * distance));
        if (is_link) break;
        distance += length(out);
    }
    return max_speed;
}

}  // namespace toroids::ai

#include "toroids/ai/navigation/following.hpp"

namespace toroids::ai {
namespace {

constexpr float prediction_seconds = 0.3f;

struct Progress {
    std::size_t leg = 0;
    float share = 0;
    float off = 0;  // From the agent to the projected point.
};

Progress project(const Torus& torus, const Route& route, std::size_t leg, Point at) {
    const Segment line = route.segment(torus, leg);
    // Measure from the leg's middle, so that a long leg is not seen from the wrong side of the
    // torus.
    const Vec2 offset =
        line.span / 2 + torus.displacement(torus.moved(line.start, line.span / 2), at);
    const float share = share_along(line.span, offset);
    return {leg, share, length(offset - line.span * share)};
}

// Scans forward only while each leg is nearer than the last, so that a route that doubles back is
// not cut short.
Progress nearest(const Torus& torus, const Route& route, Point at) {
    Progress best = project(torus, route, route.leg, at);
    while (best.leg + 1 < route.legs()) {
        const Progress next = project(torus, route, best.leg + 1, at);
        if (next.off > best.off && best.share < 1) break;
        best = next;
    }
    return best;
}

}  // namespace

Point follow(const Torus& torus, Route& route, const Mover& self, PathFollowing following,
             float lead) {
    Progress progress = nearest(torus, route, self.at);
    route.leg = static_cast<std::uint8_t>(progress.leg);
    if (following == PathFollowing::Predictive)
        progress = nearest(torus, route, advanced(torus, self, prediction_seconds).at);

    lead += progress.share * length(route.segment(torus, progress.leg).span);
    for (std::size_t leg = progress.leg; leg < route.legs(); ++leg) {
        const Segment line = route.segment(torus, leg);
        if (lead < length(line.span)) return torus.moved(line.start, unit(line.span) * lead);
        lead -= length(line.span);
    }
    return route.points.back();
}

float distance_left(const Torus& torus, const Route& route, Point at) {
    float left = torus.distance(at, route.points[route.leg + 1U]);
    for (std::size_t leg = route.leg + 1U; leg < route.legs(); ++leg)
        left += length(route.segment(torus, leg).span);
    return left;
}

float cornering_speed(const Torus& torus, const Route& route, Point at, float speed,
                      float braking) {
    constexpr float slowest_share = 0.3f;
    float most = speed;
    float distance = torus.distance(at, route.points[route.leg + 1U]);
    for (std::size_t leg = route.leg + 1U; leg < route.legs(); ++leg) {
        const Vec2 out = route.segment(torus, leg).span;
        const float straightness = dot(unit(route.segment(torus, leg - 1).span), unit(out));
        const float at_corner = speed * std::max(slowest_share, straightness);
        most = std::min(most, std::sqrt(at_corner * at_corner + 2 * braking * distance));
        distance += length(out);
    }
    return most;
}

}  // namespace toroids::ai

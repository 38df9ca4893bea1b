#include "toroids/ai/groups/gates.hpp"

namespace toroids::ai {

float Crossing::distance(const Space& space, std::span<const Gate> gates, Point at) const {
    const Vec2 way = space.displacement(at, gates[gate].centre);
    return std::copysign(length(way), dot(way, course(gates)));
}

std::optional<Crossing> next_crossing(const Space& space, std::span<const Gate> gates,
                                      const Route& route, Point at, float range) {
    for (std::size_t leg = route.leg; leg < route.legs() && range > 0; ++leg) {
        if (route.link_at(leg)) {
            at = route.points[leg + 1];
            continue;
        }
        const Segment path{at, limited(space.displacement(at, route.points[leg + 1]), range)};
        std::optional<Crossing> first;
        float min_fraction = 1;
        for (std::size_t i = 0; i < gates.size(); ++i) {
            const auto fraction = cast_segment(space, path, gates[i].opening(space));
            if (!fraction || *fraction > min_fraction) continue;
            min_fraction = *fraction;
            first = {static_cast<std::uint16_t>(i), dot(path.span, gates[i].axis) > 0};
        }
        if (first) return first;
        range -= length(path.span);
        at = route.points[leg + 1];
    }
    return std::nullopt;
}

Point holding_point(const Terrain& terrain, std::span<const Gate> gates, Crossing crossing,
                    float back, float aside, float radius) {
    const Vec2 course = crossing.course(gates);
    Point at = gates[crossing.gate].centre;
    for (const Vec2 move : {course * -back, right_of(course) * aside})
        at = terrain.space.moved(at, terrain.reach({at, move}, radius));
    return at;
}

}  // namespace toroids::ai

#include "toroids/ai/tactics/cover.hpp"

namespace toroids::ai {
namespace {

// A fraction of the space's shortest period. Beyond a half, the shortest path to a point may wrap
// the other way.
constexpr float max_detour_fraction = 0.45f;

}  // namespace

Mover hiding_place(const Space& space, const Mover& cover, Point threat, float gap) {
    const Vec2 away = unit(space.displacement(threat, cover.at), {1, 0});
    return {space.moved(cover.at, away * (cover.radius + gap)), cover.velocity};
}

Mover peeking_place(const Space& space, const Mover& cover, Point threat, float gap, Point from) {
    const Vec2 to_threat = space.displacement(cover.at, threat);
    const Vec2 front = unit(to_threat, {-1, 0});
    const float reach = cover.radius + gap;
    // Two points see each other past a circle if they are no farther apart, in angle about its
    // centre, than the sum of the angles to their horizons.
    const float clearance = cover.radius + gap / 2;
    const auto horizon = [&](float distance) {
        return Angle{distance > clearance ? portable::acos(clearance / distance) : 0};
    };
    const Angle round = std::min(half_turn / 2, horizon(length(to_threat)) + horizon(reach));
    const Angle aside = cross(front, space.displacement(cover.at, from)) > 0 ? round : -round;
    return {space.moved(cover.at, rotated(front, aside) * reach), cover.velocity};
}

Point way_round(const Space& space, Point from, Point to, const Mover& obstacle, float gap) {
    const Vec2 way = space.displacement(from, to);
    // Use the obstacle's image nearest to the middle of the path, which may not be the image
    // nearest to its start.
    const Vec2 centre = way / 2 + space.displacement(space.moved(from, way / 2), obstacle.at);
    const float reach = obstacle.radius + gap;
    const float fraction = share_along(way, centre);
    if (fraction == 0 || fraction == 1 || length(way * fraction - centre) >= reach) return to;
    // Fly along the tangent, on the side where the straight path passes.
    const Angle aside{portable::asin(std::min(1.0f, reach / length(centre)))};
    const Vec2 course = rotated(unit(centre), cross(centre, way) < 0 ? -aside : aside);
    const float max_detour = max_detour_fraction * space.shortest_period();
    return space.clamped(space.moved(from, course * std::min(length(way), max_detour)));
}

std::optional<Vec2> line_of_fire(const Space& space, Point from, Point target, float range,
                                 std::span<const Mover> solids, std::span<const Wall> walls) {
    std::optional<Vec2> best;
    space.for_each_image(space.displacement(from, target), Box::around({}, {}, range),
                         [&](Vec2 line) {
                             if (length(line) > (best ? length(*best) : range)) return;
                             if (!cast_ray(space, {from, line}, solids) &&
                                 !cast_walls(space, {from, line}, 0, walls))
                                 best = line;
                         });
    return best;
}

}  // namespace toroids::ai

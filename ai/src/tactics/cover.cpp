#include "toroids/ai/tactics/cover.hpp"

namespace toroids::ai {

Mover hiding_place(const Torus& torus, const Mover& cover, Point threat, float gap) {
    const Vec2 away = unit(torus.displacement(threat, cover.at), {1, 0});
    return {torus.moved(cover.at, away * (cover.radius + gap)), cover.velocity};
}

Mover peeking_place(const Torus& torus, const Mover& cover, Point threat, float gap, Point from) {
    const Vec2 side = right_of(unit(torus.displacement(threat, cover.at), {1, 0}));
    const float sign = dot(side, torus.displacement(cover.at, from)) < 0 ? -1 : 1;
    return {torus.moved(cover.at, side * (sign * (cover.radius + gap))), cover.velocity};
}

Point way_round(const Torus& torus, Point from, Point to, const Mover& obstacle, float gap) {
    const Vec2 way = torus.displacement(from, to);
    const Vec2 centre = torus.displacement(from, obstacle.at);
    const float reach = obstacle.radius + gap;
    const float share = share_along(way, centre);
    if (share == 0 || share == 1 || length(way * share - centre) >= reach) return to;
    // Along the tangent, on the side that the straight way passes.
    const Angle aside{std::asin(std::min(1.0f, reach / length(centre)))};
    const Vec2 course = rotated(unit(centre), cross(centre, way) < 0 ? -aside : aside);
    return torus.moved(from, course * length(way));
}

std::optional<Vec2> line_of_fire(const Torus& torus, Point from, Point target, float range,
                                 std::span<const Mover> solids, std::span<const Wall> walls) {
    std::optional<Vec2> best;
    torus.for_each_image(torus.displacement(from, target), Box::around({}, {}, range),
                         [&](Vec2 line) {
                             if (length(line) > (best ? length(*best) : range)) return;
                             if (!cast_ray(torus, {from, line}, solids) &&
                                 !cast_walls(torus, {from, line}, 0, walls))
                                 best = line;
                         });
    return best;
}

}  // namespace toroids::ai

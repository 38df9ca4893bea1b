#include "tightening.hpp"

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <utility>

#include "toroids/ai/core/small_vector.hpp"

namespace toroids::ai {
namespace {

// The end of a wall, grown by the agent's radius.
struct WallEndDisc {
    Vec2 centre;
    float radius = 0;
};
using WallEndDiscs = SmallVector<WallEndDisc, 16>;
using CornerOffsets = SmallVector<Vec2, 2>;

// A corner in flat coordinates: the path goes from the origin to `via`, and on to `end`.
struct CornerTriangle {
    Vec2 via;
    Vec2 end;
    float side = cross(end, via) < 0 ? -1 : 1;  // The side of the base that `via` is on.

    // The way from the base to `via`.
    Vec2 rise() const { return via - end * share_along(end, via); }

    bool meets(const WallEndDisc& disc) const {
        const Vec2 at = disc.centre;
        return (side * cross(end, at) > 0 && side * cross(via, at) < 0 &&
                side * cross(end - via, at - via) < 0) ||
               length_squared(at - end * share_along(end, at)) < disc.radius * disc.radius;
    }

    // The direction from one end of the base that clears every disc. It is between the base and the
    // leg. `turn` is the sense of rotation from the first to the second.
    static Vec2 tangent(Vec2 from, Vec2 base, Vec2 leg, float turn, const WallEndDiscs& discs) {
        Vec2 best = base;
        for (const auto& [centre, radius] : discs) {
            const Vec2 way = centre - from;
            const float along = std::sqrt(std::max(0.0f, length_squared(way) - radius * radius));
            const Vec2 grazing = way * along + right_of(way) * (turn * radius);
            if (turn * cross(leg, grazing) >= 0) return leg;
            if (turn * cross(best, grazing) > 0) best = grazing;
        }
        return best;
    }

    // The one or two corners of a shorter way round the discs.
    CornerOffsets wrapped_round(const WallEndDiscs& discs, float min_cut) const {
        const Vec2 out = unit(tangent({}, end, via, side, discs));
        const Vec2 back = unit(tangent(end, -end, via - end, -side, discs));
        constexpr float nearly_parallel = 1e-3f;
        if (std::abs(cross(out, back)) < nearly_parallel) return {via};
        const Vec2 apex = out * (cross(end, back) / cross(out, back));

        // A sharp corner still stands well clear of the discs, so cut it off square.
        constexpr float max_straightness = 0.5f;
        if (-dot(out, back) > max_straightness) return {apex};
        const Vec2 outward = unit(out + back);
        const float slope = dot(out, outward);
        float cut = std::min(length(apex), length(end - apex));
        for (const auto& [centre, radius] : discs)
            cut = std::min(cut, (dot(apex - centre, outward) - radius) / slope);
        if (cut < min_cut) return {apex};
        return {apex - out * cut, apex - back * cut};
    }
};

class CornerTightener {
public:
    explicit CornerTightener(const RouteStretch& stretch)
        : terrain_(stretch.terrain), tiles_(stretch.tiles), clearance_(stretch.clearance) {}

    // The corners that replace this one. There are none if it can go.
    CornerOffsets tightened(Point from, const CornerTriangle& corner, float narrowest) const {
        const float tile = tiles_.tile_size().x;
        const WallEndDiscs discs = discs_in(from, corner, shortcut_radius(clearance_, narrowest));
        if (discs.empty() && length(corner.via) > long_leg_tiles * tile) return {corner.via};
        const CornerOffsets moved =
            discs.empty() ? CornerOffsets{} : corner.wrapped_round(discs, tile / 2);
        return obeys_costs_and_currents(from, corner, moved) ? moved : CornerOffsets{corner.via};
    }

private:
    WallEndDiscs discs_in(Point from, const CornerTriangle& corner, float radius) const {
        const Space& space = terrain_.space;
        const float tile = tiles_.tile_size().x;
        const Vec2 rise = corner.rise();
        WallEndDiscs discs;
        // The first margin is for rounding. The second lets the next leg turn a little without
        // meeting the same disc, so that a bend has a few corners and not a great many.
        radius += 0.005f * tile;
        const float margin = 0.25f * tile;
        const Box base = Box::around({}, corner.end, 0);
        const Vec2 low{std::min(base.low.x, corner.via.x), std::min(base.low.y, corner.via.y)};
        const Vec2 high{std::max(base.high.x, corner.via.x), std::max(base.high.y, corner.via.y)};
        const auto add_ends = [&](const Wall& wall) {
            const float reach = wall.radius + radius;
            const Box box{low - Vec2{reach, reach}, high + Vec2{reach, reach}};
            const Vec2 start = space.displacement(from, wall.line.start);
            for (const Vec2 end : {start, start + wall.line.span}) {
                space.for_each_image(end, box, [&](Vec2 centre) {
                    if (corner.meets({centre, reach})) discs.push_back({centre, reach + margin});
                });
            }
        };
        terrain_.walls.for_each_group_near(
            {space.moved(from, rise / 2), corner.end}, length(rise) / 2 + radius,
            [&](std::span<const Wall> group) { std::ranges::for_each(group, add_ends); });
        return discs;
    }

    bool obeys_costs_and_currents(Point from, const CornerTriangle& corner,
                                  CornerOffsets moved) const {
        if (!tiles_.has_costs() && terrain_.currents.empty()) return true;
        const auto leg = [&](Vec2 start, Vec2 end) {
            return Segment{terrain_.space.moved(from, start), end - start};
        };
        moved.push_back(corner.end);
        float cost = 0;
        Vec2 start;
        for (const Vec2 end : moved) {
            if (terrain_.is_upstream(leg(start, end))) return false;
            cost += tiles_.cost_along(leg(std::exchange(start, end), end));
        }
        return costs_no_more(cost, tiles_.cost_along(leg({}, corner.via)) +
                                       tiles_.cost_along(leg(corner.via, corner.end)));
    }

    const Terrain& terrain_;
    const TileMap& tiles_;
    Clearance clearance_;
};

}  // namespace

std::size_t steps_to_sparse_stop(const RouteStretch& stretch, std::span<const Cell> path) {
    const TileMap& tiles = stretch.tiles;
    const Cell from = path.front();
    const float own = tiles[from].clearance;
    // A leg is open if the wall-free circles round its two ends cover it.
    const auto is_plainly_open = [&](Cell to) {
        const float other = tiles[to].clearance;
        const float radius = shortcut_radius(stretch.clearance, std::min(own, other));
        const auto covered = [&](float clearance) {
            return std::sqrt(std::max(0.0f, clearance * clearance - radius * radius));
        };
        const Segment leg{
            stretch.stops.back().at,
            {(static_cast<float>(to.column) - static_cast<float>(from.column)) *
                 tiles.tile_size().x,
             (static_cast<float>(to.row) - static_cast<float>(from.row)) * tiles.tile_size().y}};
        return length(leg.span) < covered(own) + covered(other) &&
               is_short_way(stretch.terrain.space, leg.span) && !stretch.terrain.is_upstream(leg) &&
               costs_no_more(tiles.cost_along(leg), length(leg.span));
    };
    const auto most_steps = static_cast<std::size_t>(std::max(1.0f, 2 * own / tiles.tile_size().x));
    std::size_t steps = std::min(most_steps, path.size() - 1);
    while (steps > 1 && !is_plainly_open(path[steps])) steps -= 1 + steps / 6;
    return steps;
}

std::size_t PathTightener::step(const RouteStretch& stretch, Route& route) {
    const std::span<const PathStop> stops = stretch.stops;
    const std::size_t i = via_++;
    const float required = stretch.clearance.required;
    const auto is_closed_after = [&](std::size_t stop) {
        return stretch.terrain.clearance(stretch.step_after(stop), required) < required;
    };
    // The leg from a wedged start, or to a wedged goal, is not open, so it must stay as it is.
    const bool is_first = i == 0 || (i == 1 && is_closed_after(0));
    if (is_first || i + 1 == stops.size() || (i + 2 == stops.size() && is_closed_after(i))) {
        if (is_first) fixed_points_ = route.points.size();
        add_corner(stretch, route, stops[i].at);
        fixed_points_ = route.points.size();
        if (via_ < stops.size()) clearance_ = stops[via_].clearance;
        return work_per_node;
    }

    const Space& space = stretch.terrain.space;
    const Point from = route.points.back();
    const float narrowest = std::min(clearance_, stops[via_].clearance);
    const Vec2 in = space.displacement(from, stops[i].at);
    const CornerTriangle corner{in, in + stretch.step_after(i).span};
    const float tile = stretch.tiles.tile_size().x;
    std::size_t work = work_per_node;
    CornerOffsets moved;
    if (!is_short_way(space, corner.end)) {
        moved.push_back(in);
    } else if (length(corner.rise()) >= 1e-4f * tile) {
        moved = CornerTightener(stretch).tightened(from, corner, narrowest);
        work += static_cast<std::size_t>(length(in) / tile);
    }
    for (const Vec2 offset : moved)
        add_corner(stretch, route, offset == in ? stops[i].at : space.moved(from, offset));
    clearance_ = moved.empty() ? narrowest : stops[via_].clearance;
    return work;
}

// A corner is made for the stops known so far. If the path then doubles back, it may be needless.
void PathTightener::add_corner(const RouteStretch& stretch, Route& route, Point corner) const {
    const Space& space = stretch.terrain.space;
    while (route.points.size() > fixed_points_) {
        const Segment last = route.segment(space, route.legs() - 1);
        const Vec2 out = space.displacement(route.points.back(), corner);
        const CornerTriangle turn{last.span, last.span + out};
        if (dot(last.span, out) >= 0 || !is_short_way(space, turn.end) ||
            !CornerTightener(stretch).tightened(last.start, turn, clearance_).empty())
            break;
        route.points.pop_back();
    }
    route.points.push_back(corner);
}

}  // namespace toroids::ai

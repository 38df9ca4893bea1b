#include "smoothing.hpp"

namespace toroids::ai {

StringPuller::Shortcut StringPuller::Shortcut::extended(const RouteStretch& stretch,
                                                        std::size_t steps) const {
    Shortcut longer = *this;
    for (; longer.end < end + steps; ++longer.end) {
        const Segment step = stretch.step_after(longer.end);
        longer.span += step.span;
        longer.narrowest = std::min(longer.narrowest, stretch.stops[longer.end + 1].clearance);
        longer.cost += stretch.tiles.cost_along(step);
    }
    return longer;
}

std::size_t StringPuller::step(const RouteStretch& stretch, Route& route) {
    if (best_.end + 1 >= limit_) {
        add_corner(stretch, route);
        return 1;
    }
    // A long shortcut doubles until it fails, and then a binary search finds its end.
    const std::size_t run = best_.end - corner_;
    const std::size_t steps = run < long_leg_tiles ? 1 : std::min(run, (limit_ - best_.end) / 2);
    const Shortcut longer = best_.extended(stretch, steps);
    const Segment line{stretch.stops[corner_].at, longer.span};
    if (is_short_way(stretch.terrain.space, line.span) &&
        stretch.terrain.is_open(line, shortcut_radius(stretch.clearance, longer.narrowest)) &&
        (!stretch.tiles.has_costs() ||
         costs_no_more(stretch.tiles.cost_along(line), longer.cost))) {
        best_ = longer;
    } else {
        limit_ = longer.end;
    }
    return work_per_node + run + steps;
}

void StringPuller::add_corner(const RouteStretch& stretch, Route& route) {
    corner_ = best_.end;
    const PathStop& stop = stretch.stops[corner_];
    route.points.push_back(stop.at);
    if (is_done(stretch)) return;
    best_ = Shortcut{.end = corner_, .narrowest = stop.clearance}.extended(stretch, 1);
    limit_ = stretch.stops.size();
}

}  // namespace toroids::ai

#include "smoothing.hpp"

#include <cstddef>

namespace toroids::ai {

std::vector<Point> pull_string(const Terrain& terrain, const TileMap& tiles,
                               std::span<const PathStop> stops, Clearance clearance) {
    const auto step_after = [&](std::size_t i) {
        return Segment{stops[i].at, terrain.space.displacement(stops[i].at, stops[i + 1].at)};
    };
    std::vector<Point> corners{stops.front().at};
    for (std::size_t from = 0; from + 1 < stops.size();) {
        float narrowest = std::min(stops[from].clearance, stops[from + 1].clearance);
        Segment shortcut = step_after(from);
        float cost = tiles.cost_along(shortcut);
        std::size_t last = from + 1;
        for (; last + 1 < stops.size(); ++last) {
            const Segment step = step_after(last);
            narrowest = std::min(narrowest, stops[last + 1].clearance);
            shortcut.span += step.span;
            cost += tiles.cost_along(step);
            if (!is_short_way(terrain.space, shortcut.span) ||
                !terrain.is_open(shortcut, shortcut_radius(clearance, narrowest)) ||
                (tiles.has_costs() && !costs_no_more(tiles.cost_along(shortcut), cost)))
                break;
        }
        corners.push_back(stops[last].at);
        from = last;
    }
    return corners;
}

}  // namespace toroids::ai

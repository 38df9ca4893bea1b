#include "route_changes.hpp"

#include <algorithm>
#include <cstddef>

namespace toroids::ai {
namespace {

// A leg of the route, less any part of it that the agent has already passed.
Segment leg_ahead(const Space& space, const Route& route, std::size_t leg, Point at) {
    const Segment line = route.segment(space, leg);
    if (leg != route.leg) return line;
    const Point middle = space.moved(line.start, line.span / 2);
    const Vec2 passed =
        line.span * share_along(line.span, line.span / 2 + space.displacement(middle, at));
    return {space.moved(line.start, passed), line.span - passed};
}

}  // namespace

ChangeEffect effect_of_changes(const NavMap& map, const RoutePlan& plan, Point at, float radius,
                               float shortcut_range) {
    const auto changes = map.changes_since(plan.revision);
    if (!changes) return ChangeEffect::Blocked;
    const Space& space = map.terrain.space;
    const Route& route = plan.route;
    ChangeEffect effect = ChangeEffect::None;
    for (const MapChange& change : *changes) {
        const bool opens = change.kind == MapChange::Kind::Opened;
        if (opens && plan.status == SearchStatus::NoPath) effect = ChangeEffect::Outdated;
        const float range = opens ? shortcut_range : radius;
        for (std::size_t leg = route.leg; leg < route.legs(); ++leg) {
            const Segment line = leg_ahead(space, route, leg, at);
            if (distance_to(space, line, change.area, range + 1) > range) continue;
            if (opens) effect = ChangeEffect::Outdated;
            // The wall may have been removed again since.
            if (!opens && !map.terrain.is_open(line, radius)) return ChangeEffect::Blocked;
        }
    }
    return effect;
}

}  // namespace toroids::ai

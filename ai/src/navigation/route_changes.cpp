#include "toroids/ai/navigation/route_changes.hpp"

#include <algorithm>
#include <cstddef>
#include <vector>

namespace toroids::ai {
namespace {

// The route's ordinary legs, less what the agent has already passed.
std::vector<Segment> legs_ahead(const Space& space, const Route& route, Point at) {
    std::vector<Segment> legs;
    for (std::size_t leg = route.leg; leg < route.legs(); ++leg) {
        if (route.link_at(leg)) continue;
        const Segment line = route.segment(space, leg);
        const Vec2 offset =
            line.span / 2 + space.displacement(space.moved(line.start, line.span / 2), at);
        const Vec2 passed = leg == route.leg ? line.span * share_along(line.span, offset) : Vec2{};
        legs.push_back({space.moved(line.start, passed), line.span - passed});
    }
    return legs;
}

// An edge's clearance allows for the link's own width, and for the walls at both of its ends.
bool has_lost_a_link(const NavMap& map, const Route& route, float radius) {
    return std::ranges::any_of(route.links, [&](const RouteLink& used) {
        return used.leg >= route.leg &&
               std::ranges::none_of(map.links().edges(), [&](const LinkEdge& edge) {
                   return edge.link.id == used.id && edge.link.from == route.points[used.leg] &&
                          edge.link.to == route.points[used.leg + 1] &&
                          edge.edge.clearance >= radius;
               });
    });
}

}  // namespace

ChangeEffect effect_of_changes(const NavMap& map, const RoutePlan& plan, const Mover& agent,
                               float shortcut_range) {
    if (plan.revision == map.revision()) return ChangeEffect::None;
    if (has_lost_a_link(map, plan.route, agent.radius)) return ChangeEffect::Blocked;
    const Space& space = map.terrain.space;
    const std::vector<Segment> legs = legs_ahead(space, plan.route, agent.at);
    const auto is_closed = [&](Segment leg) { return !map.terrain.is_open(leg, agent.radius); };
    const auto changes = map.changes_since(plan.revision);
    if (!changes)
        return std::ranges::any_of(legs, is_closed) ? ChangeEffect::Blocked
                                                    : ChangeEffect::Outdated;

    // A cost belongs to whole tiles, which reach beyond the area that it was set for.
    const float cost_range = map.tiles ? length(map.tiles->tile_size()) / 2 : 0;
    shortcut_range = std::min(shortcut_range, length(space.size()));
    bool is_outdated = false;
    for (const MapChange& change : *changes) {
        const auto is_within = [&](Segment leg, float range) {
            return distance_to(space, leg, change.area, 1.01f * range + 0.001f) <= range;
        };
        const auto is_route_within = [&](float range) {
            return std::ranges::any_of(legs, [&](Segment leg) { return is_within(leg, range); });
        };
        switch (change.kind) {
            case MapChange::Kind::Blocked:
                // The wall may have been removed again since.
                for (const Segment leg : legs) {
                    if (is_within(leg, agent.radius) && is_closed(leg))
                        return ChangeEffect::Blocked;
                }
                break;
            case MapChange::Kind::Opened:
                is_outdated |=
                    plan.status == RouteStatus::NoPath || is_route_within(shortcut_range);
                break;
            case MapChange::Kind::CostRaised: is_outdated |= is_route_within(cost_range); break;
            case MapChange::Kind::CostLowered:
                is_outdated |= is_route_within(shortcut_range);
                break;
            case MapChange::Kind::LinkRemoved: break;
        }
    }
    return is_outdated ? ChangeEffect::Outdated : ChangeEffect::None;
}

}  // namespace toroids::ai

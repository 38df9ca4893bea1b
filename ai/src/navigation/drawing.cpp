#include "toroids/ai/navigation/drawing.hpp"

#include <cstddef>
#include <cstdint>
#include <string_view>

namespace toroids::ai {
namespace {

std::string_view shortfall_label(RouteStatus status) {
    switch (status) {
        case RouteStatus::Found: break;
        case RouteStatus::EndsNearGoal: return "no room at the goal";
        case RouteStatus::NoPath: return "no path";
        case RouteStatus::InProgress: return "searching";
    }
    return {};
}

void draw_labelled_route(const Space& space, const Route& route, std::string_view label,
                         DebugSink debug) {
    if (!debug.wants(Layer::Navigation) || route.legs() == 0) return;
    for (std::size_t leg = route.leg; leg < route.legs(); ++leg) {
        const auto [start, span] = route.segment(space, leg);
        if (route.link_at(leg)) {
            debug.dashes(Layer::Navigation, Tone::Strong, start, span);
        } else {
            debug.arrow(Layer::Navigation, Tone::Strong, start, span);
        }
    }
    if (!label.empty()) debug.label(Layer::Navigation, Tone::Alarm, route.points.back(), 0, label);
}

}  // namespace

void draw_route(const Space& space, const RoutePlan& plan, DebugSink debug) {
    draw_labelled_route(space, plan.route, shortfall_label(plan.status), debug);
}

void draw_route(const NavMap& map, const RoutePlan& plan, float radius, DebugSink debug) {
    const bool is_too_wide =
        plan.status == RouteStatus::NoPath && map.tiles && radius > map.tiles->max_clearance();
    draw_labelled_route(
        map.terrain.space, plan.route,
        is_too_wide ? "no path: radius is over max_clearance" : shortfall_label(plan.status),
        debug);
}

void draw_map(const NavMap& map, float radius, DebugSink debug) {
    if (!debug.wants(Layer::Navigation) || !map.tiles) return;
    const TileMap& tiles = *map.tiles;
    for (std::uint32_t i = 0; i < tiles.size(); ++i) {
        const Cell cell = tiles.grid().cell(i);
        const bool is_narrow = tiles[cell].clearance < radius;
        if (is_narrow || tiles[cell].cost > 1) {
            debug.tile(Layer::Navigation, is_narrow ? Tone::Normal : Tone::Faint,
                       tiles.grid().centre(cell), tiles.tile_size());
        }
    }
    for (const auto& [link, tile, edge] : map.links().edges()) {
        const Tone tone = edge.clearance < radius ? Tone::Faint : Tone::Normal;
        debug.circle(Layer::Navigation, tone, link.from, tiles.tile_size().x / 2);
        debug.dashes(Layer::Navigation, tone, link.from,
                     map.terrain.space.displacement(link.from, link.to));
    }
}

}  // namespace toroids::ai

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

}  // namespace

void draw_route(const Space& space, const RoutePlan& plan, DebugSink debug) {
    const Route& route = plan.route;
    if (!debug.wants(Layer::Navigation) || route.legs() == 0) return;
    for (std::size_t leg = route.leg; leg < route.legs(); ++leg) {
        const auto [start, span] = route.segment(space, leg);
        if (route.link_at(leg)) {
            debug.dashes(Layer::Navigation, Tone::Strong, start, span);
        } else {
            debug.arrow(Layer::Navigation, Tone::Strong, start, span);
        }
    }
    if (plan.status != RouteStatus::Found)
        debug.label(Layer::Navigation, Tone::Alarm, route.points.back(), 0,
                    shortfall_label(plan.status));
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

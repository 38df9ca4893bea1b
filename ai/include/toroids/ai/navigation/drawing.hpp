// Debug drawing of routes and maps, on Layer::Navigation.
#pragma once

#include "toroids/ai/debug/sink.hpp"
#include "toroids/ai/navigation/nav_map.hpp"
#include "toroids/ai/navigation/route.hpp"

namespace toroids::ai {

/// Draws the legs that are left as arrows, and links as dashes. Labels the end of a route that does
/// not reach its goal with the reason.
void draw_route(const Space& space, const RoutePlan& plan, DebugSink debug);
/// The same, for an agent of `radius`. The label also says if the agent is too wide for the map.
void draw_route(const NavMap& map, const RoutePlan& plan, float radius, DebugSink debug);

/// Draws the map's links, the tiles that are too narrow for an agent of `radius`, and, more
/// faintly, the tiles that cost more than 1.
void draw_map(const NavMap& map, float radius, DebugSink debug);

}  // namespace toroids::ai

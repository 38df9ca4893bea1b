// Path tightening: pulls a path taut round the ends of walls. A path from the hierarchy needs this,
// because it runs down the middle of open ground, and string pulling would leave its corners there.
//
// Two open legs and the line that would replace them make a triangle. A wall can reach into that
// triangle only with one of its round ends. So no casts are needed: the corner goes if there are no
// such ends, and otherwise moves in to where the tangents to them meet.
#pragma once

#include <span>
#include <vector>

#include "smoothing.hpp"
#include "toroids/ai/navigation/search.hpp"
#include "toroids/ai/navigation/tile_map.hpp"

namespace toroids::ai {

/// Turns a path of neighbouring tiles into stops. It leaves out those that the tiles' own
/// clearances show to be needless. Each stop has the lesser clearance of the ends of the leg to it.
void add_sparse_stops(const Terrain& terrain, const TileMap& tiles, std::span<const Cell> path,
                      Clearance clearance, std::vector<PathStop>& stops);

/// Returns the corners of the taut path. No move of a corner adds to the cost, or goes upstream.
std::vector<Point> tighten(const Terrain& terrain, const TileMap& tiles,
                           std::span<const PathStop> stops, Clearance clearance);

}  // namespace toroids::ai

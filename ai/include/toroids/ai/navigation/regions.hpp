// Dirichlet domains (Voronoi regions): each point belongs to its nearest site, the short way round.
// A region is a graph node, so a position is quantised to a node, and a node is localised to its
// site. Queries are linear in the number of sites.
#pragma once

#include <span>
#include <vector>

#include "toroids/ai/navigation/graph.hpp"
#include "toroids/ai/space/space.hpp"

namespace toroids::ai {

/// The region that contains `at`. There must be at least one site. A tie goes to the earlier site.
NodeId region_at(const Space& space, std::span<const Point> sites, Point at);

/// The corners of a region, clockwise, as displacements from its site. It stops at the edges
/// of a bounded space.
std::vector<Vec2> region_outline(const Space& space, std::span<const Point> sites, NodeId region);

}  // namespace toroids::ai

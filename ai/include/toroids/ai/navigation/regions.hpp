// Dirichlet regions: each place belongs to its nearest site, the short way round. A region is a
// node, so a position becomes a node and a node becomes its site. Queries are linear in the sites.
#pragma once

#include <span>
#include <vector>

#include "toroids/ai/navigation/graph.hpp"
#include "toroids/ai/space/torus.hpp"

namespace toroids::ai {

/// There is at least one site. A tie goes to the earlier.
NodeId region_at(const Torus& torus, std::span<const Point> sites, Point at);

/// The corners of a region, clockwise, as displacements from its site.
std::vector<Vec2> region_outline(const Torus& torus, std::span<const Point> sites, NodeId region);

}  // namespace toroids::ai

// A waypoint graph with a precomputed path lookup table (all-pairs shortest paths). At run time,
// pathfinding is one lookup in a table of next hops. Building is cubic in the number of waypoints,
// so this suits small graphs.
#pragma once

#include <optional>

#include "toroids/ai/navigation/graph.hpp"
#include "toroids/ai/navigation/terrain.hpp"

namespace toroids::ai {

class Waypoints {
public:
    Waypoints() = default;
    /// Joins each site to those that a circle of `radius` can fly straight to. An edge is left out
    /// if a third site joins its ends by two shorter flights. Site i is node i.
    Waypoints(const Terrain& terrain, std::span<const Point> sites, float radius);

    const Graph& graph() const { return graph_; }

    /// The next node on a cheapest path. Empty if there is no path, or `from` is `to`.
    std::optional<NodeId> next_hop(NodeId from, NodeId to) const {
        return hops_[static_cast<std::size_t>(from) * graph_.size() + static_cast<std::size_t>(to)];
    }

private:
    Graph graph_;
    std::vector<std::optional<NodeId>> hops_;
};

}  // namespace toroids::ai

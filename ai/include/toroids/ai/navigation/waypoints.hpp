// A few waypoints, with every route between them worked out beforehand. At run time, finding the
// way is one look in a table of next hops. Building is cubic in the waypoints.
#pragma once

#include <optional>

#include "toroids/ai/navigation/graph.hpp"
#include "toroids/ai/navigation/terrain.hpp"

namespace toroids::ai {

class Waypoints {
public:
    Waypoints() = default;
    /// Joins each site to those it can fly straight to at `radius`, unless a third makes a stepping
    /// stone: two shorter flights in place of the one. Site i is node i.
    Waypoints(const Terrain& terrain, std::span<const Point> sites, float radius);

    const Graph& graph() const { return graph_; }

    /// Where to go first on a cheapest way. Nothing if there is no way, or `from` is `to`.
    std::optional<NodeId> next_hop(NodeId from, NodeId to) const {
        return hops_[static_cast<std::size_t>(from) * graph_.size() + static_cast<std::size_t>(to)];
    }

private:
    Graph graph_;
    std::vector<std::optional<NodeId>> hops_;
};

}  // namespace toroids::ai

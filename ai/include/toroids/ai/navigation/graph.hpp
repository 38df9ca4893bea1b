// A weighted, directed navigation graph. Each edge also has a clearance, so one graph serves agents
// of every size.
#pragma once

#include <cmath>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <span>
#include <stdexcept>
#include <vector>

namespace toroids::ai {

/// Nodes count up from zero, in the order they were added.
enum class NodeId : std::uint32_t {};

struct Edge {
    NodeId to{};
    float cost = 1;  ///< Never negative.
    /// The radius of the largest agent that fits along the edge.
    float clearance = std::numeric_limits<float>::infinity();
};

class Graph {
public:
    /// An edge may lead to a node that has yet to be added. Throws std::invalid_argument if an
    /// edge's cost is negative or not finite.
    NodeId add_node(std::span<const Edge> leaving) {
        for (const Edge& edge : leaving) {
            if (!std::isfinite(edge.cost) || edge.cost < 0)
                throw std::invalid_argument("an edge's cost must be finite and not negative");
        }
        edges_.insert(edges_.end(), leaving.begin(), leaving.end());
        first_edge_.push_back(edges_.size());
        return static_cast<NodeId>(size() - 1);
    }

    std::size_t size() const { return first_edge_.size() - 1; }

    /// A node that has not been added has no edges.
    std::span<const Edge> edges(NodeId from) const {
        const auto i = static_cast<std::size_t>(from);
        if (i >= size()) return {};
        return std::span(edges_).subspan(first_edge_[i], first_edge_[i + 1] - first_edge_[i]);
    }

    /// Calls `visit(const Edge&)` for each edge that leaves a node. This is all that a search uses.
    template <class Visit>
    void for_each_edge(NodeId from, Visit visit) const {
        for (const Edge& edge : edges(from)) visit(edge);
    }

private:
    std::vector<Edge> edges_;
    std::vector<std::size_t> first_edge_{0};
};

}  // namespace toroids::ai

#include "route_graphs.hpp"

#include <cstddef>
#include <limits>

#include "toroids/ai/core/small_vector.hpp"

namespace toroids::ai {
namespace {

// A search records only the nodes of its path. This finds the edge that it took between two.
struct CheapestEdgeTo {
    NodeId to{};
    Clearance clearance;
    float cost = std::numeric_limits<float>::infinity();

    // Returns whether `edge` is the cheapest so far.
    bool offer(const Edge& edge) {
        if (edge.to != to || edge.clearance < clearance.required ||
            cost_of(edge, clearance) >= cost)
            return false;
        cost = cost_of(edge, clearance);
        return true;
    }
};

}  // namespace

PathTile LinkedTileGraph::take_edge(std::vector<Cell>& /*path*/, NodeId from, NodeId to,
                                    Clearance clearance) const {
    PathTile next{tiles_.cell(to)};
    if (links_.edges().empty()) return next;
    CheapestEdgeTo cheapest{to, clearance};
    tiles_.for_each_edge(from, [&](const Edge& edge) { cheapest.offer(edge); });
    for (const LinkEdge& link : links_.leaving(from, from)) {
        if (cheapest.offer(link.edge)) next.link = &link.link;
    }
    return next;
}

PathTile LinkedBasinGraph::take_edge(std::vector<Cell>& path, NodeId from, NodeId to,
                                     Clearance clearance) const {
    CheapestEdgeTo cheapest{to, clearance};
    Cell last;
    PathTile next;
    for_each_exit(from, to, [&](const BasinEdge& exit, const Link* link) {
        if (!cheapest.offer(exit.edge)) return;
        last = exit.from;
        next = {exit.to, link};
    });
    cross_basin(path, last);
    return next;
}

void LinkedBasinGraph::end_path(std::vector<Cell>& path, NodeId last, float radius) const {
    Cell end = path.back();
    for (const Cell tile : hierarchy_.tiles_of(last)) {
        if (tiles_[tile].clearance >= radius &&
            tiles_.octile_distance(tile, goal_) < tiles_.octile_distance(end, goal_))
            end = tile;
    }
    cross_basin(path, end);
}

void LinkedBasinGraph::cross_basin(std::vector<Cell>& path, Cell to) const {
    const auto way_to_peak = [&](Cell from) {
        SmallVector<Cell, 32> way{from};
        for (Cell next = hierarchy_.uphill(from); next != way.back();
             next = hierarchy_.uphill(next))
            way.push_back(next);
        return way;
    };
    const auto up = way_to_peak(path.back());
    const auto down = way_to_peak(to);
    // The two ways may join before the peak. These are the places in each where they do.
    std::size_t top = up.size() - 1;
    std::size_t joint = down.size() - 1;
    for (; top > 0 && joint > 0 && up[top - 1] == down[joint - 1]; --top) --joint;
    for (std::size_t i = 1; i <= top; ++i) path.push_back(up[i]);
    while (joint-- > 0) path.push_back(down[joint]);
}

}  // namespace toroids::ai

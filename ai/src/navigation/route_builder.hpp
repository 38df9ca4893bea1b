// Turns the path that a search found into a route, in small steps, so that this too can be spread
// over many calls. It traces the path back to the start. Then, for each stretch between two links,
// it lists the tiles, chooses stops among them, and smooths those.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

#include "route_graphs.hpp"
#include "smoothing.hpp"
#include "tightening.hpp"

namespace toroids::ai {

/// It keeps no reference to the map or to the search, so it can be copied with them.
class RouteBuilder {
public:
    struct Request {
        Point from;
        Cell first_tile;
        NodeId last_node{};
        std::optional<Point> to;  ///< If empty, the route ends at the centre of its last tile.
        Clearance clearance;
        bool tightens = false;  ///< Whether to use PathTightener, in place of StringPuller.
    };

    RouteBuilder(const Terrain& terrain, const Request& request);

    /// Takes steps until it has done as much work as expanding `budget` nodes, or has finished.
    /// Every call must pass the same map, graph and tree.
    template <class AnyGraph>
    void advance(const Terrain& terrain, const TileMap& tiles, const AnyGraph& graph,
                 const SearchTree& tree, std::size_t budget) {
        for (std::size_t work = 0; work / work_per_node < budget;) {
            const RouteStretch stretch{terrain, tiles, request_.clearance, stops_};
            switch (stage_) {
                case Stage::Tracing: work += trace_node(tree); break;
                case Stage::ListingTiles: work += list_tiles(graph); break;
                case Stage::ChoosingStops: work += choose_stop(stretch); break;
                case Stage::Smoothing: work += smooth(stretch); break;
                case Stage::Done: return;
            }
        }
    }

    bool is_done() const { return stage_ == Stage::Done; }
    const Route& route() const { return route_; }

private:
    enum class Stage : std::uint8_t { Tracing, ListingTiles, ChoosingStops, Smoothing, Done };

    // Each of these four takes one step of its stage, and returns the work done.
    std::size_t trace_node(const SearchTree& tree);
    template <class AnyGraph>
    std::size_t list_tiles(const AnyGraph& graph) {
        const std::size_t before = path_.size();
        const NodeId node = nodes_.back();
        nodes_.pop_back();
        if (nodes_.empty()) {
            graph.end_path(path_, node, request_.clearance.required);
            stage_ = Stage::ChoosingStops;
        } else {
            add_tile(graph.take_edge(path_, node, nodes_.back(), request_.clearance));
        }
        return 1 + path_.size() - before;
    }
    std::size_t choose_stop(const RouteStretch& stretch);
    std::size_t smooth(const RouteStretch& stretch);

    void begin_stretch(const Terrain& terrain, Point from, Cell first_tile);
    void add_tile(const PathTile& tile);
    void add_stop(const Terrain& terrain, Point at);

    Request request_;
    Stage stage_ = Stage::Tracing;
    std::vector<NodeId> nodes_;  // The nodes that are left, from the last to the first.
    Route route_;

    // The current stretch.
    std::vector<Cell> path_;
    std::size_t next_tile_ = 0;  // The first of `path_` that may yet become a stop.
    std::vector<PathStop> stops_;
    StringPuller puller_;
    PathTightener tightener_;
    std::optional<Link> link_;  // The link that it ends at.
    Cell tile_after_link_;
};

}  // namespace toroids::ai

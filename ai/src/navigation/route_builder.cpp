#include "route_builder.hpp"

#include <algorithm>
#include <span>

namespace toroids::ai {

RouteBuilder::RouteBuilder(const Terrain& terrain, const Request& request)
    : request_(request), nodes_{request.last_node} {
    begin_stretch(terrain, request.from, request.first_tile);
}

std::size_t RouteBuilder::trace_node(const SearchTree& tree) {
    const NodeId parent = tree[nodes_.back()].parent;
    if (parent == nodes_.back()) {
        stage_ = Stage::ListingTiles;
    } else {
        nodes_.push_back(parent);
    }
    return 1;
}

std::size_t RouteBuilder::choose_stop(const RouteStretch& stretch) {
    if (next_tile_ == path_.size()) {
        if (const auto end = link_ ? link_->from : request_.to) add_stop(stretch.terrain, *end);
        stage_ = Stage::Smoothing;
        return work_per_node;
    }
    const TileMap& tiles = stretch.tiles;
    std::size_t steps = 1;
    float clearance = tiles.max_clearance();
    if (request_.tightens && next_tile_ > 0) {
        // A sparse stop has the lesser clearance of the two ends of the leg to it.
        const auto rest = std::span<const Cell>(path_).subspan(next_tile_ - 1);
        steps = steps_to_sparse_stop(stretch, rest);
        clearance = tiles[rest.front()].clearance;
    }
    next_tile_ += steps;
    const Cell tile = path_[next_tile_ - 1];
    stops_.push_back({tiles.grid().centre(tile), std::min(clearance, tiles[tile].clearance)});
    return steps;
}

std::size_t RouteBuilder::smooth(const RouteStretch& stretch) {
    if (request_.tightens && !tightener_.is_done(stretch)) return tightener_.step(stretch, route_);
    if (!request_.tightens && !puller_.is_done(stretch)) return puller_.step(stretch, route_);
    stage_ = link_ ? Stage::ListingTiles : Stage::Done;
    if (link_) {
        route_.links.push_back({link_->id, static_cast<std::uint32_t>(route_.legs())});
        begin_stretch(stretch.terrain, link_->to, tile_after_link_);
    }
    return work_per_node;
}

void RouteBuilder::begin_stretch(const Terrain& terrain, Point from, Cell first_tile) {
    path_.assign(1, first_tile);
    next_tile_ = 0;
    stops_.clear();
    add_stop(terrain, from);
    puller_ = {};
    tightener_ = {};
    link_.reset();
}

void RouteBuilder::add_tile(const PathTile& tile) {
    if (!tile.link) {
        path_.push_back(tile.cell);
        return;
    }
    link_ = *tile.link;
    tile_after_link_ = tile.cell;
    stage_ = Stage::ChoosingStops;
}

void RouteBuilder::add_stop(const Terrain& terrain, Point at) {
    const auto [required, preferred] = request_.clearance;
    stops_.push_back({at, terrain.clearance(at, std::max(required, preferred))});
}

}  // namespace toroids::ai

#include "toroids/ai/navigation/tile_map.hpp"

#include <cmath>
#include <limits>
#include <stdexcept>
#include <string>

#include "tile_measurer.hpp"

namespace toroids::ai {
namespace {

std::uint32_t tiles_along(const Axis& axis, float tile_size) {
    if (!std::isfinite(tile_size) || tile_size <= 0)
        throw std::invalid_argument("a map's tile size must be positive and finite");
    const float count = std::round(axis.side() / tile_size);
    if (count > TileMap::max_tiles_along) {
        throw std::invalid_argument("a map's tile size is too small: a side may have at most " +
                                    std::to_string(TileMap::max_tiles_along) + " tiles");
    }
    // With fewer than three round a wrapping axis, a tile's two neighbours would be the same tile.
    return static_cast<std::uint32_t>(std::max(axis.wraps() ? 3.0f : 1.0f, count));
}

// The shares of a path at which it crosses the lines between tiles, along one axis.
struct TileLineCrossings {
    float next = std::numeric_limits<float>::infinity();
    float interval = 0;

    // `start` and `span` are in tiles.
    TileLineCrossings(float start, float span) {
        if (std::abs(span) < 1e-6f) return;
        interval = 1 / std::abs(span);
        next = (span > 0 ? std::floor(start) + 1 - start : start - std::floor(start)) * interval;
    }
};

}  // namespace

TileMap::TileMap(const Terrain& terrain, float tile_size, float max_clearance)
    : grid_{terrain.space, tiles_along(terrain.space.x(), tile_size),
            tiles_along(terrain.space.y(), tile_size)},
      tile_size_(grid_.cell_size()),
      max_clearance_(std::min(max_clearance, 2 * length(terrain.space.size()))),
      chunk_columns_((grid_.columns - 1) / chunk_side + 1) {
    if (!std::isfinite(max_clearance) || max_clearance <= 0)
        throw std::invalid_argument("a map's maximum clearance must be positive and finite");
    for (std::size_t i = 0; i < tile_steps.size(); ++i) {
        step_offsets_[i] = static_cast<std::uint32_t>(
            tile_steps[i].down * static_cast<int>(grid_.columns) + tile_steps[i].right);
        step_lengths_[i] = length({tile_size_.x * static_cast<float>(tile_steps[i].right),
                                   tile_size_.y * static_cast<float>(tile_steps[i].down)});
    }
    auto& chunks = chunks_.edit();
    for (std::uint32_t row = 0; row * chunk_side < grid_.rows; ++row) {
        for (std::uint32_t column = 0; column < chunk_columns_; ++column)
            measure(terrain, {column, row}, chunks.emplace_back().edit());
    }
}

void TileMap::measure(const Terrain& terrain, Cell place, Chunk& chunk) const {
    const Cell first{place.column * chunk_side, place.row * chunk_side};
    const Cell end{std::min(first.column + chunk_side, grid_.columns),
                   std::min(first.row + chunk_side, grid_.rows)};
    const Cell middle{(first.column + end.column) / 2, (first.row + end.row) / 2};
    TileMeasurer measurer(terrain, grid_.centre(middle), tile_size_ * (chunk_side / 2.0f),
                          tile_size_, max_clearance_);
    for (Cell tile = first; tile.row < end.row; ++tile.row) {
        for (tile.column = first.column; tile.column < end.column; ++tile.column)
            measurer.measure(grid_.centre(tile), chunk[slot(tile)]);
    }
}

TileMap TileMap::rebased(Point origin) const {
    TileMap moved = *this;
    moved.grid_.origin = Space::rebased(grid_.origin, origin);
    return moved;
}

std::vector<Cell> TileMap::update(const Terrain& terrain, const Wall& changed) {
    std::vector<Cell> near;
    grid_.for_each_cell_near(changed.line, changed.radius + max_clearance_ + length(tile_size_),
                             [&](Cell tile) { add_chunk_of(tile, near); });
    std::vector<Cell> differing;
    for (const Cell place : near) {
        const std::size_t index = place.row * chunk_columns_ + place.column;
        Chunk chunk = *(*chunks_)[index];
        measure(terrain, place, chunk);
        if (chunk == *(*chunks_)[index]) continue;
        chunks_.edit()[index] = CopyOnWrite(chunk);
        differing.push_back(place);
    }
    return differing;
}

void TileMap::set_cost(Cell tile, float cost) {
    if ((*this)[tile].cost != 1) --costly_tiles_;
    if (cost != 1) ++costly_tiles_;
    chunks_.edit()[chunk_index(tile)].edit()[slot(tile)].cost = cost;
}

void TileMap::add_chunk_of(Cell tile, std::vector<Cell>& chunks) {
    const Cell chunk{tile.column / chunk_side, tile.row / chunk_side};
    if (std::find(chunks.rbegin(), chunks.rend(), chunk) == chunks.rend()) chunks.push_back(chunk);
}

float TileMap::cost_along(Segment path) const {
    if (!has_costs()) return length(path.span);
    const Vec2 start = grid_.space.coordinates(path.start, grid_.origin);
    TileLineCrossings across(start.x / tile_size_.x, path.span.x / tile_size_.x);
    TileLineCrossings down(start.y / tile_size_.y, path.span.y / tile_size_.y);
    // Summing only the excess gives exactly the length for a path that meets no costly tile.
    float excess = 0;
    for (float from = 0; from < 1;) {
        TileLineCrossings& first = across.next < down.next ? across : down;
        const float to = std::min(first.next, 1.0f);
        const Point middle = grid_.space.moved(path.start, path.span * ((from + to) / 2));
        excess += (to - from) * ((*this)[grid_.cell_at(middle)].cost - 1);
        first.next += first.interval;
        from = to;
    }
    return length(path.span) * (1 + excess);
}

std::vector<NodeId> TileMap::tiles_in_ring(Point at, int ring) const {
    const Cell middle = grid_.cell_at(at);
    std::vector<NodeId> tiles;
    for (int down = -ring; down <= ring; ++down) {
        for (int right = -ring; right <= ring; right += std::abs(down) == ring ? 1 : 2 * ring) {
            if (const auto tile = grid_.moved(middle, right, down)) tiles.push_back(node(*tile));
        }
    }
    std::ranges::stable_sort(tiles, {},
                             [&](NodeId tile) { return grid_.space.distance(at, centre(tile)); });
    return tiles;
}

int TileMap::last_ring(float radius) const {
    // There are enough rings to get out of a corner, from a point that touches both of its walls.
    return 2 +
           static_cast<int>(1.5f * std::max(0.0f, radius) / std::min(tile_size_.x, tile_size_.y));
}

std::optional<NodeId> TileMap::nearest_tile(Point at, float radius) const {
    if (!(radius <= max_clearance_)) return std::nullopt;
    for (int ring = 0; ring <= last_ring(radius); ++ring) {
        for (const NodeId tile : tiles_in_ring(at, ring)) {
            if (clearance(tile) >= radius) return tile;
        }
    }
    return std::nullopt;
}

std::optional<NodeId> TileMap::entry_tile(const Terrain& terrain, Point at, float radius,
                                          bool arriving) const {
    if (!(radius <= max_clearance_)) return std::nullopt;
    std::optional<NodeId> in_sight;
    for (int ring = 0; ring <= last_ring(radius); ++ring) {
        for (const NodeId tile : tiles_in_ring(at, ring)) {
            const Vec2 offset = grid_.space.displacement(at, centre(tile));
            if (clearance(tile) < radius || terrain.cast({at, offset}, 0)) continue;
            if (terrain.is_open(arriving ? Segment{centre(tile), -offset} : Segment{at, offset},
                                radius))
                return tile;
            if (!in_sight) in_sight = tile;
        }
    }
    return in_sight;
}

}  // namespace toroids::ai

#include "toroids/ai/navigation/tile_map.hpp"

#include <array>

#include "toroids/ai/core/bounded_vector.hpp"

namespace toroids::ai {
namespace {

// With fewer than three, a tile's two neighbours would be the same tile.
std::uint32_t tiles_along(float side, float tile_size) {
    return static_cast<std::uint32_t>(std::max(3.0f, std::round(side / tile_size)));
}

constexpr std::array<std::array<int, 2>, 8> neighbour_steps{
    {{1, 0}, {0, 1}, {-1, 0}, {0, -1}, {1, 1}, {-1, 1}, {-1, -1}, {1, -1}}};

}  // namespace

TileMap::TileMap(const Terrain& terrain, float tile_size, float max_clearance)
    : space_(terrain.space),
      columns_(tiles_along(space_.size().x, tile_size)),
      rows_(tiles_along(space_.size().y, tile_size)) {
    SharedTileGraph built;
    const Vec2 size = this->tile_size();
    std::vector<Wall> near;
    for (std::uint32_t i = 0; i < columns_ * rows_; ++i) {
        const auto tile = static_cast<NodeId>(i);
        const Segment spot{centre(tile), {}};
        const float gap = clearance_along(space_, spot, terrain.walls, max_clearance);
        // Only a wall within a step of being the nearest can narrow one of this tile's edges.
        const float reach = gap + length(size);
        near.clear();
        std::ranges::copy_if(terrain.walls, std::back_inserter(near), [&](const Wall& wall) {
            return distance_to(space_, spot, wall, reach) < reach;
        });
        BoundedVector<Edge, neighbour_steps.size()> edges;
        for (const auto [right, down] : neighbour_steps) {
            const Segment step{
                spot.start,
                {size.x * static_cast<float>(right), size.y * static_cast<float>(down)}};
            const float clearance = clearance_along(space_, step, near, gap);
            if (clearance > 0 && !terrain.is_upstream(step))
                edges.push_back({neighbour_tile(tile, right, down), length(step.span), clearance});
        }
        built.graph.add_node(edges);
        built.clearance.push_back(gap);
    }
    shared_ = std::make_shared<const SharedTileGraph>(std::move(built));
}

TileMap TileMap::rebased(Point origin) const {
    TileMap moved = *this;
    moved.origin_ = Space::rebased(origin_, origin);
    return moved;
}

Vec2 TileMap::tile_size() const {
    return {space_.size().x / static_cast<float>(columns_),
            space_.size().y / static_cast<float>(rows_)};
}

NodeId TileMap::tile_at(Point at) const {
    const auto index = [](std::uint32_t fraction, std::uint64_t count) {
        return static_cast<std::uint32_t>(fraction * count >> 32U);
    };
    return static_cast<NodeId>(index(at.y - origin_.y, rows_) * columns_ +
                               index(at.x - origin_.x, columns_));
}

Point TileMap::centre(NodeId tile) const {
    const auto fraction = [](std::uint64_t index, std::uint32_t count) {
        return static_cast<std::uint32_t>(((2 * index + 1) << 31U) / count);
    };
    const auto i = static_cast<std::uint32_t>(tile);
    return Space::rebased({fraction(i % columns_, columns_), fraction(i / columns_, rows_)},
                          origin_);
}

NodeId TileMap::neighbour_tile(NodeId tile, int right, int down) const {
    const auto step = [](std::int64_t index, int by, std::int64_t count) {
        return static_cast<std::uint32_t>(((index + by) % count + count) % count);
    };
    const auto i = static_cast<std::uint32_t>(tile);
    return static_cast<NodeId>(step(i / columns_, down, rows_) * columns_ +
                               step(i % columns_, right, columns_));
}

std::vector<NodeId> TileMap::tiles_in_ring(Point at, int ring) const {
    std::vector<NodeId> tiles;
    for (int down = -ring; down <= ring; ++down) {
        for (int right = -ring; right <= ring; right += std::abs(down) == ring ? 1 : 2 * ring)
            tiles.push_back(neighbour_tile(tile_at(at), right, down));
    }
    std::ranges::stable_sort(tiles, {},
                             [&](NodeId tile) { return space_.distance(at, centre(tile)); });
    return tiles;
}

std::optional<NodeId> TileMap::entry_tile(const Terrain& terrain, Point at, float radius,
                                          bool arriving) const {
    // Search enough rings to get out of a corner, from a point that touches both of its walls.
    const int rings = 2 + static_cast<int>(1.5f * radius / std::min(tile_size().x, tile_size().y));
    std::optional<NodeId> in_sight;
    for (int ring = 0; ring <= rings; ++ring) {
        for (const NodeId tile : tiles_in_ring(at, ring)) {
            const Vec2 offset = space_.displacement(at, centre(tile));
            if (clearance(tile) < radius || cast_walls(space_, {at, offset}, 0, terrain.walls))
                continue;
            if (terrain.is_open(arriving ? Segment{centre(tile), -offset} : Segment{at, offset},
                                radius))
                return tile;
            if (!in_sight) in_sight = tile;
        }
    }
    return in_sight;
}

float TileMap::octile_distance(NodeId from, NodeId to) const {
    const auto apart = [](std::uint32_t a, std::uint32_t b, std::uint32_t count) {
        const std::uint32_t flat = std::max(a, b) - std::min(a, b);
        return static_cast<float>(std::min(flat, count - flat));
    };
    const auto a = static_cast<std::uint32_t>(from);
    const auto b = static_cast<std::uint32_t>(to);
    const float across = apart(a % columns_, b % columns_, columns_);
    const float down = apart(a / columns_, b / columns_, rows_);
    const float diagonal = std::min(across, down);
    const Vec2 size = tile_size();
    return diagonal * length(size) + (across - diagonal) * size.x + (down - diagonal) * size.y;
}

}  // namespace toroids::ai

#include "toroids/ai/navigation/nav_map.hpp"

#include <algorithm>
#include <cmath>
#include <stdexcept>
#include <string>
#include <utility>

namespace toroids::ai {
namespace {

void require_valid_capsule(const Wall& capsule, const char* name) {
    if (!std::isfinite(length(capsule.line.span) + capsule.radius) || capsule.radius < 0) {
        throw std::invalid_argument(std::string("a map's ") + name +
                                    " must be finite, with a radius that is not negative");
    }
}

float default_tile_size(const Space& space) {
    return std::max(space.size().x, space.size().y) / 128;
}

}  // namespace

NavMap::NavMap(Terrain from, NavMapParams params)
    : terrain(std::move(from)),
      tile_size_(params.tile_size.value_or(default_tile_size(terrain.space))),
      max_clearance_(params.max_clearance.value_or(4 * tile_size_)) {
    if (!std::isfinite(tile_size_ + max_clearance_) || std::min(tile_size_, max_clearance_) <= 0) {
        throw std::invalid_argument(
            "a map's tile size and maximum clearance must be positive and finite");
    }
    for (const Wall& wall : terrain.walls) require_valid_capsule(wall, "wall");
    for (const Current& current : terrain.currents) require_valid_capsule(current.bed, "current");
    if (!terrain.is_empty()) build_tiles();
}

void NavMap::add_wall(const Wall& wall) {
    require_valid_capsule(wall, "wall");
    const Wall added = wall;  // `wall` may be in the list that is about to change.
    if (!tiles) build_tiles();
    terrain.walls.push_back(added);
    update_tiles(added);
    log({MapChange::Kind::Blocked, added});
}

bool NavMap::remove_wall(const Wall& wall) {
    const Wall removed = wall;
    if (!terrain.walls.remove(removed)) return false;
    update_tiles(removed);
    log({MapChange::Kind::Opened, removed});
    return true;
}

NavMap NavMap::rebased(Point origin) const {
    NavMap moved = *this;
    const auto move = [&](Point& at) { at = Space::rebased(at, origin); };
    move(moved.origin_);
    moved.terrain.walls = terrain.walls.rebased(origin);
    for (Current& current : moved.terrain.currents) move(current.bed.line.start);
    if (tiles) moved.tiles = tiles->rebased(origin);
    for (MapChange& change : moved.changes_.edit()) move(change.area.line.start);
    return moved;
}

std::optional<std::span<const MapChange>> NavMap::changes_since(std::uint32_t revision) const {
    const auto logged = changes_ ? std::span(*changes_) : std::span<const MapChange>();
    const std::uint32_t count = revision_ - revision;
    return count <= logged.size() ? std::optional(logged.last(count)) : std::nullopt;
}

void NavMap::build_tiles() {
    terrain.walls.build_index(terrain.space, TileMap::chunk_side * tile_size_);
    // A map that was rebased before it had tiles is empty, so its tiles suit any origin.
    tiles = TileMap(terrain, tile_size_, max_clearance_).rebased(origin_);
}

void NavMap::update_tiles(const Wall& changed) {
    if (tiles) tiles->update(terrain, changed);
}

void NavMap::log(const MapChange& change) {
    std::vector<MapChange>& changes = changes_.edit();
    if (changes.size() == max_logged_changes) changes.erase(changes.begin());
    changes.push_back(change);
    ++revision_;
}

}  // namespace toroids::ai

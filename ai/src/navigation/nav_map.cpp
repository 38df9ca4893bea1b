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

void require_valid_cost(float cost) {
    if (std::isnan(cost) || cost < 1 || cost > NavMap::max_cost) {
        throw std::invalid_argument("an area's cost must be from 1 to a million, but one is " +
                                    std::to_string(cost));
    }
}

float default_tile_size(const Space& space) {
    return std::max(space.size().x, space.size().y) / 128;
}

}  // namespace

NavMap::NavMap(Terrain from, NavMapParams params) : NavMap(std::move(from), params, {}) {}

NavMap::NavMap(Terrain from, NavMapParams params, std::span<const float> costs)
    : terrain(std::move(from)),
      tile_size_(params.tile_size.value_or(default_tile_size(terrain.space))),
      max_clearance_(params.max_clearance.value_or(4 * tile_size_)),
      is_grid_(!costs.empty()) {
    if (!std::isfinite(tile_size_ + max_clearance_) || std::min(tile_size_, max_clearance_) <= 0) {
        throw std::invalid_argument(
            "a map's tile size and maximum clearance must be positive and finite");
    }
    for (const Wall& wall : terrain.walls) require_valid_capsule(wall, "wall");
    for (const Current& current : terrain.currents) require_valid_capsule(current.bed, "current");
    std::ranges::for_each(costs, require_valid_cost);
    if (!terrain.is_empty() || !costs.empty()) built_tiles(costs);
}

void NavMap::add_wall(const Wall& wall) {
    require_valid_capsule(wall, "wall");
    const Wall added = wall;  // `wall` may be in the list that is about to change.
    built_tiles();
    terrain.walls.push_back(added);
    walls_changed({MapChange::Kind::Blocked, added});
}

bool NavMap::remove_wall(const Wall& wall) {
    const Wall removed = wall;
    if (!terrain.walls.remove(removed)) return false;
    walls_changed({MapChange::Kind::Opened, removed});
    return true;
}

void NavMap::replace_walls(std::span<const Wall> before, std::span<const Wall> after,
                           const MapChange& change) {
    const auto lacks = [](std::span<const Wall> walls, const Wall& wall) {
        return std::ranges::none_of(walls,
                                    [&](const Wall& other) { return is_same_wall(wall, other); });
    };
    for (const Wall& wall : before) {
        if (lacks(after, wall)) terrain.walls.remove(wall);
    }
    for (const Wall& wall : after) {
        if (lacks(before, wall)) terrain.walls.push_back(wall);
    }
    walls_changed(change);
}

void NavMap::set_cost(const Wall& area, float cost) {
    require_valid_capsule(area, "area");
    require_valid_cost(cost);
    TileMap& built = built_tiles();
    std::vector<Cell> chunks;
    bool raised = false;
    bool lowered = false;
    built.grid().for_each_cell_near(area.line, area.radius, [&](Cell tile) {
        const float old_cost = built[tile].cost;
        if (old_cost == cost || distance_to(terrain.space, built.grid().centre(tile), area) > 0)
            return;
        (cost > old_cost ? raised : lowered) = true;
        built.set_cost(tile, cost);
        TileMap::add_chunk_of(tile, chunks);
    });
    hierarchy_.update(built, chunks);
    links_.update(terrain, built, area);
    if (raised) log({MapChange::Kind::CostRaised, area});
    if (lowered) log({MapChange::Kind::CostLowered, area});
}

void NavMap::add_link(const Link& link) {
    const auto require = [&](bool holds, const char* cause) {
        if (holds) return;
        throw std::invalid_argument("link " + std::to_string(static_cast<std::uint32_t>(link.id)) +
                                    " " + cause);
    };
    require(std::ranges::none_of(links_.edges(),
                                 [&](const LinkEdge& edge) { return edge.link.id == link.id; }),
            "is already in the map");
    require(
        terrain.space.edge_clearance(link.from) >= 0 && terrain.space.edge_clearance(link.to) >= 0,
        "has an end outside the space");
    require(std::isfinite(link.cost) && link.cost >= 0,
            "must have a finite cost that is not negative");
    require(link.max_radius >= 0, "must have a maximum radius that is not negative");
    links_.add(terrain, built_tiles(), link);
    log({MapChange::Kind::Opened, {{link.from, {}}}});
    if (link.two_way) log({MapChange::Kind::Opened, {{link.to, {}}}});
}

bool NavMap::remove_link(LinkId id) {
    if (!links_.remove(id)) return false;
    log({MapChange::Kind::LinkRemoved});
    return true;
}

NavMap NavMap::rebased(Point origin) const {
    NavMap moved = *this;
    const auto move = [&](Point& at) { at = Space::rebased(at, origin); };
    move(moved.origin_);
    moved.terrain.walls = terrain.walls.rebased(origin);
    for (Current& current : moved.terrain.currents) move(current.bed.line.start);
    if (tiles) moved.tiles = tiles->rebased(origin);
    moved.links_ = links_.rebased(origin);
    for (MapChange& change : moved.changes_.edit()) move(change.area.line.start);
    return moved;
}

std::optional<std::span<const MapChange>> NavMap::changes_since(std::uint32_t revision) const {
    const auto logged = changes_ ? std::span(*changes_) : std::span<const MapChange>();
    const std::uint32_t count = revision_ - revision;
    return count <= logged.size() ? std::optional(logged.last(count)) : std::nullopt;
}

TileMap& NavMap::built_tiles(std::span<const float> costs) {
    if (tiles) return *tiles;
    terrain.walls.build_index(terrain.space, TileMap::chunk_side * tile_size_);
    // A map that was rebased before it had tiles is empty, so its tiles suit any origin.
    TileMap& built = tiles.emplace(TileMap(terrain, tile_size_, max_clearance_).rebased(origin_));
    for (std::uint32_t i = 0; i < costs.size(); ++i) built.set_cost(built.grid().cell(i), costs[i]);
    hierarchy_ = Hierarchy(built);
    return built;
}

void NavMap::walls_changed(const MapChange& change) {
    TileMap& built = built_tiles();
    hierarchy_.update(built, built.update(terrain, change.area));
    links_.update(terrain, built, change.area);
    log(change);
}

void NavMap::log(const MapChange& change) {
    std::vector<MapChange>& changes = changes_.edit();
    if (changes.size() == max_logged_changes) changes.erase(changes.begin());
    changes.push_back(change);
    ++revision_;
}

}  // namespace toroids::ai

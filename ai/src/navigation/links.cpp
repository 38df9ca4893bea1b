#include "toroids/ai/navigation/links.hpp"

#include <algorithm>
#include <utility>

namespace toroids::ai {
namespace {

// The way between one end of a link and a tile.
struct LinkApproach {
    NodeId tile{};
    float cost = 0;
    float clearance = -1;
};

// Picks the tile with the widest way, so that the link serves the largest agent that it can.
LinkApproach widest_approach(const Terrain& terrain, const TileMap& tiles, Point end,
                             bool is_exit) {
    const float tolerance = tiles.tile_size().x / 100;
    LinkApproach best{tiles.tile_at(end)};
    const auto consider = [&](Cell cell) {
        const Point centre = tiles.grid().centre(cell);
        const Vec2 offset = terrain.space.displacement(end, centre);
        const Segment way = is_exit ? Segment{end, offset} : Segment{centre, -offset};
        const float clearance = terrain.clearance(way, tiles.max_clearance());
        if (clearance > 0 && (best.clearance < 0 || clearance > best.clearance + tolerance) &&
            !terrain.is_upstream(way))
            best = {tiles.node(cell), tiles.cost_along(way), clearance};
    };
    const Cell own = tiles.grid().cell_at(end);
    consider(own);
    for (const auto [right, down] : tile_steps) {
        if (const auto cell = tiles.grid().moved(own, right, down)) consider(*cell);
    }
    return best;
}

LinkEdge joined_to_tiles(const Terrain& terrain, const TileMap& tiles, const Link& link) {
    const LinkApproach entry = widest_approach(terrain, tiles, link.from, false);
    const LinkApproach exit = widest_approach(terrain, tiles, link.to, true);
    const float width = std::max(link.max_radius, tiles.min_clearance());
    return {link,
            entry.tile,
            {exit.tile, entry.cost + link.cost + exit.cost,
             std::min({entry.clearance, width, exit.clearance})}};
}

}  // namespace

std::span<const LinkEdge> LinkTable::leaving(NodeId first, NodeId last) const {
    const std::span<const LinkEdge> all = edges();
    return {std::ranges::lower_bound(all, first, {}, &LinkEdge::from),
            std::ranges::upper_bound(all, last, {}, &LinkEdge::from)};
}

void LinkTable::add(const Terrain& terrain, const TileMap& tiles, const Link& link) {
    Link back = link;
    std::swap(back.from, back.to);
    insert(joined_to_tiles(terrain, tiles, link));
    if (back.two_way) insert(joined_to_tiles(terrain, tiles, back));
}

bool LinkTable::remove(LinkId id) {
    return std::erase_if(edges_.edit(), [id](const LinkEdge& edge) { return edge.link.id == id; }) >
           0;
}

void LinkTable::update(const Terrain& terrain, const TileMap& tiles, const Wall& changed) {
    const float reach = tiles.max_clearance() + 3 * length(tiles.tile_size());
    const auto is_near = [&](const LinkEdge& edge) {
        return std::min(distance_to(terrain.space, edge.link.from, changed),
                        distance_to(terrain.space, edge.link.to, changed)) < reach;
    };
    std::vector<Link> affected;
    for (const LinkEdge& edge : edges()) {
        if (is_near(edge)) affected.push_back(edge.link);
    }
    if (!affected.empty()) std::erase_if(edges_.edit(), is_near);
    for (const Link& link : affected) insert(joined_to_tiles(terrain, tiles, link));
}

LinkTable LinkTable::rebased(Point origin) const {
    LinkTable moved = *this;
    for (LinkEdge& edge : moved.edges_.edit()) {
        edge.link.from = Space::rebased(edge.link.from, origin);
        edge.link.to = Space::rebased(edge.link.to, origin);
    }
    return moved;
}

void LinkTable::insert(const LinkEdge& edge) {
    const auto key = [](const LinkEdge& other) { return std::pair(other.from, other.link.id); };
    std::vector<LinkEdge>& edges = edges_.edit();
    edges.insert(std::ranges::upper_bound(edges, key(edge), {}, key), edge);
}

}  // namespace toroids::ai

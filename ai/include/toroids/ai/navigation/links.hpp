// Links (off-mesh connections): ways from one place to another that are not ordinary travel, such
// as jumps, ladders and teleporters. A search treats a link as one more edge between two tiles. The
// game moves the agent along it.
#pragma once

#include <cstdint>
#include <limits>
#include <span>
#include <vector>

#include "toroids/ai/core/copy_on_write.hpp"
#include "toroids/ai/navigation/tile_map.hpp"

namespace toroids::ai {

/// The caller's own number for a link.
enum class LinkId : std::uint32_t {};

struct Link {
    LinkId id{};
    Point from;
    Point to;
    float cost = 0;  ///< In units of distance. It may be less than the distance between the ends.
    bool two_way = false;
    /// The radius of the largest agent that may take it. The agent must also fit at both ends.
    float max_radius = std::numeric_limits<float>::infinity();
};

/// One direction of a link, joined to the tiles near its ends.
struct LinkEdge {
    Link link;  ///< With its ends swapped, for the way back along a two-way link.
    NodeId from{};
    Edge edge;  ///< Includes the ways between the link's ends and the tiles' centres.
};

/// A map's links. NavMap keeps it up to date.
class LinkTable {
public:
    /// Every link, in each of its directions, sorted by the tile that it leaves.
    std::span<const LinkEdge> edges() const {
        return edges_ ? std::span(*edges_) : std::span<const LinkEdge>();
    }
    /// The edges that leave the tiles from `first` to `last`, inclusive.
    std::span<const LinkEdge> leaving(NodeId first, NodeId last) const;

    void add(const Terrain& terrain, const TileMap& tiles, const Link& link);
    /// Returns whether there was such a link.
    bool remove(LinkId id);
    /// Joins the links that end near `changed` to the tiles again.
    void update(const Terrain& terrain, const TileMap& tiles, const Wall& changed);
    /// The same links with every point rebased (Space::rebased) to `origin`.
    LinkTable rebased(Point origin) const;

private:
    void insert(const LinkEdge& edge);

    CopyOnWrite<std::vector<LinkEdge>> edges_;
};

}  // namespace toroids::ai

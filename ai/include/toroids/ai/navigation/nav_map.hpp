// A navigation map: a terrain, and everything that is built from it to find routes. It can change
// while agents use it. A change rebuilds only what is near, and is logged, so that each agent can
// tell whether its own route is affected.
//
// A NavMap is a value. A copy costs a few reference counts, and shares whatever has not changed.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "toroids/ai/core/copy_on_write.hpp"
#include "toroids/ai/navigation/hierarchy.hpp"
#include "toroids/ai/navigation/links.hpp"
#include "toroids/ai/navigation/tile_map.hpp"

namespace toroids::ai {

struct NavMapParams {
    /// The side of a tile. A gap that is this much wider than an agent always has a line of tiles
    /// through it. The default is 1/128 of the space's longer side.
    std::optional<float> tile_size;
    /// The largest Clearance that an agent will ask for; a larger agent finds no route. A change
    /// rebuilds the tiles this far around it. The default is four tiles.
    std::optional<float> max_clearance;
};

/// One entry in a map's log of changes.
struct MapChange {
    enum class Kind : std::uint8_t {
        Blocked,  ///< A wall was added.
        Opened,   ///< A wall was removed, or a link was added that starts here.
        CostRaised,
        CostLowered,
        LinkRemoved,  ///< This has no area.
    };

    Kind kind = Kind::Blocked;
    Wall area;  ///< Where it happened.
};

class NavMap {
public:
    /// Builds the tiles, unless the terrain is empty: then the first change builds them. Throws
    /// std::invalid_argument for a wall or current that is not finite or has a negative radius, and
    /// for `params` that TileMap rejects.
    NavMap(Terrain from, NavMapParams params = {});

    /// Throws std::invalid_argument if the wall is not finite or has a negative radius.
    void add_wall(const Wall& wall);
    /// Removes one wall that equals `wall`. Returns whether there was one.
    bool remove_wall(const Wall& wall);

    /// Sets the cost of each unit of distance, for every tile whose centre is in the capsule
    /// `area`. Ordinary ground costs 1. Throws std::invalid_argument unless `cost` is from 1 to
    /// `max_cost`: a lower one would make the heuristic overestimate.
    void set_cost(const Wall& area, float cost);
    static constexpr float max_cost = 1e6f;

    /// Throws std::invalid_argument if the id is in use, an end is outside the space, or the cost
    /// or the maximum radius is negative. A link cannot be taken while a wall covers one of its
    /// ends.
    void add_link(const Link& link);
    /// Returns whether there was such a link.
    bool remove_link(LinkId id);
    const LinkTable& links() const { return links_; }

    /// The graph for hierarchical search. It may be used only if there are tiles.
    const Hierarchy& hierarchy() const { return hierarchy_; }

    /// Whether the map was made as a GridMap, so that each tile is one of its cells.
    bool is_grid() const { return is_grid_; }

    /// The same map with every point rebased (Space::rebased) to `origin`.
    NavMap rebased(Point origin) const;

    /// The number of changes made so far.
    std::uint32_t revision() const { return revision_; }
    /// The changes made since `revision`, oldest first. Returns nothing if they are more than the
    /// log keeps, which is `max_logged_changes`.
    std::optional<std::span<const MapChange>> changes_since(std::uint32_t revision) const;
    static constexpr std::size_t max_logged_changes = 256;

    /// Read these two freely, but change them only through the functions above.
    Terrain terrain;
    std::optional<TileMap> tiles;  ///< Empty while there has been nothing to find a way round.

protected:
    /// `costs` has a cost for each cell of a grid, and is empty for any other map.
    NavMap(Terrain from, NavMapParams params, std::span<const float> costs);
    /// Replaces some walls with others that cover the same ground, except within `change.area`.
    void replace_walls(std::span<const Wall> before, std::span<const Wall> after,
                       const MapChange& change);

private:
    // Builds the tiles and the hierarchy if there are none yet.
    TileMap& built_tiles(std::span<const float> costs = {});
    void walls_changed(const MapChange& change);
    void log(const MapChange& change);

    float tile_size_;
    float max_clearance_;
    bool is_grid_;
    Point origin_;
    Hierarchy hierarchy_;
    LinkTable links_;
    std::uint32_t revision_ = 0;
    CopyOnWrite<std::vector<MapChange>> changes_;
};

}  // namespace toroids::ai

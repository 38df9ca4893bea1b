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
        Opened,   ///< A wall was removed.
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

private:
    void build_tiles();
    void update_tiles(const Wall& changed);
    void log(const MapChange& change);

    float tile_size_;
    float max_clearance_;
    Point origin_;
    std::uint32_t revision_ = 0;
    CopyOnWrite<std::vector<MapChange>> changes_;
};

}  // namespace toroids::ai

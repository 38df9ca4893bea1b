// A level's terrain, its named places and the navigation data built from them.
//
// A LevelDef's map is measured from the zero Point. A World has a copy rebased to its own origin,
// which it replaces with a changed copy when a door moves or a wall breaks.
#pragma once

#include <array>
#include <optional>
#include <string>

#include "content/definition_table.hpp"
#include "content/toml/toml_node.hpp"
#include "toroids/ai/groups/gates.hpp"
#include "toroids/ai/navigation/navigator.hpp"
#include "toroids/ai/navigation/waypoints.hpp"
#include "toroids/ai/senses/sight.hpp"
#include "toroids/ai/staging/trigger.hpp"

namespace toroids {

/// The maximum side length of an arena that has walls, currents or edges.
inline constexpr float max_terrain_size = 8000;
inline constexpr float max_current_width = 2000;
/// How far the wall along an edge that does not wrap reaches into the arena.
inline constexpr float edge_wall_depth = 8;

class TableReader;

enum class PatrolRouteId : std::uint16_t {};
enum class DoorId : std::uint8_t {};

/// The values of a level's `wrap`, in the order of ai::Wrap.
inline const std::array<std::string, 4> wrap_names{"both", "x", "y", "none"};

/// A wall across a gate, which scripts open and close.
struct Door {
    ai::Wall wall;
    bool starts_open = false;
};

/// A stretch of a breakable wall, which breaks as one.
struct WallPanel {
    ai::Wall wall;
    int health = 1;  ///< The damage that breaks it.
};

/// The body of a station. Its sides are among the level map's walls.
struct StationHulk {
    Point centre;
    Polyline outline;   ///< A convex polygon, relative to `centre`.
    bool solid = true;  ///< True if no gate leads inside.

    bool contains(const Space& space, Point at) const;
};

/// Waypoints to visit in order, each by the shortest path from the previous one.
struct PatrolRoute {
    std::vector<Point> waypoints;
    bool loops = true;
};

struct LevelMap {
    /// Its walls are the fixed walls, the closed doors and the standing panels.
    ai::NavMap nav_map{{Space{{1, 1}, Wrap::Both}}};
    /// The same without the panels, for ships that shoot their way through. Empty if there are
    /// none.
    std::optional<ai::NavMap> breached_nav_map;
    std::vector<ai::Wall> fixed_walls;  ///< Includes a wall along each edge of a bounded arena.
    DefinitionTable<DoorId, Door> doors;
    std::vector<WallPanel> panels;
    std::vector<float> current_speeds;  ///< One speed for each of the terrain's currents.
    std::vector<ai::Gate> gates;
    std::vector<StationHulk> hulks;
    std::vector<ai::Cloud> nebulae;

    std::vector<Point> beacons;
    std::vector<std::string> sector_names;  ///< The name of each beacon's region.
    ai::Waypoints waypoints;                ///< The waypoint graph that joins the beacons.
    std::vector<PatrolRoute> patrol_routes;
    std::optional<ai::Zone> goal;

    /// For each tile, whether the player can reach it. With no player, whether it is open space.
    std::vector<bool> in_play;
    Point play_area_start;  ///< The point from which `in_play` was found.

    const ai::Terrain& terrain() const { return nav_map.terrain; }
    const Space& space() const { return nav_map.terrain.space; }
    std::span<const ai::Wall> walls() const { return nav_map.terrain.walls; }
    bool has_barriers() const { return !doors.all().empty() || !panels.empty(); }

    /// Whether the segment from `from` along `span` crosses no wall.
    bool has_line_of_fire(Point from, Vec2 span) const {
        return walls().empty() || !ai::cast_walls(space(), {from, span}, 0, walls());
    }
    /// Whether the shortest segment between two points crosses no wall.
    bool has_line_of_fire(Point from, Point to) const {
        return has_line_of_fire(from, space().displacement(from, to));
    }
    /// Whether a circle at `at` is clear of the walls and in a part of the level that is in play.
    bool has_clearance(Point at, float radius) const;
    /// Whether a circle at `at` can enter a tile that is in play. The map must have tiles.
    bool is_in_play(Point at, float radius) const;
    /// Shortens `displacement` so that it stops just before the first wall that it would cross.
    Vec2 clip_to_walls(Point from, Vec2 displacement) const;
    bool in_nebula(Point at) const;
    /// Returns the name of the sector that contains `at`, or null if the level has no beacons.
    const std::string* sector_at(Point at) const;

    LevelMap rebased(Point origin) const;

    // After a series of calls to these two, call join_beacons() and find_play_area().
    void set_door(DoorId door, bool is_closed);

    void remove_panel(std::size_t panel);
    /// Builds `waypoints` for the walls as they are.
    void join_beacons();
    /// Sets `in_play` to the tiles that a circle can reach from `start`. Returns false, and changes
    /// nothing, if the circle does not fit there.
    bool find_play_area(Point start, float radius);
};

/// Reads a level's `wrap`, beacons, walls, hulks, gates, doors, currents and nebulae, and builds
/// the navigation data.
LevelMap read_level_map(TableReader& file, Vec2 size);

/// Returns a rectangle with its corners cut off, relative to its centre.
Polyline hulk_outline(Vec2 size, Angle heading);

/// Reads a position in level coordinates, from a pair of numbers or a beacon's name.
Vec2 read_position(const TomlNode& node, const LevelMap& map);

}  // namespace toroids

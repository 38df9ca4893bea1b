// All that is fixed in a level: its terrain, its named places, and the maps made from them.
//
// A level's chart is measured from the zero Point. A world has a copy rebased to its own origin.
#pragma once

#include <optional>
#include <string>

#include "content/toml/toml_node.hpp"
#include "toroids/ai/groups/gates.hpp"
#include "toroids/ai/navigation/navigator.hpp"
#include "toroids/ai/navigation/waypoints.hpp"
#include "toroids/ai/senses/sight.hpp"
#include "toroids/ai/staging/trigger.hpp"

namespace toroids {

/// The longest side of an arena that has walls or currents.
inline constexpr float largest_terrain = 8000;
inline constexpr float widest_current = 2000;

class TableReader;

enum class PatrolRouteId : std::uint16_t {};

/// A station's deck. Its sides are among the chart's walls.
struct StationHulk {
    Point centre;
    Polyline outline;   ///< convex
    bool solid = true;  ///< it has no gate

    bool holds(const Torus& torus, Point at) const;
};

/// Places to fly to in turn, each by the shortest way from the last.
struct PatrolRoute {
    std::vector<Point> stops;
    bool loops = true;
};

struct LevelMap {
    ai::NavMap map{{Torus{{1, 1}}}};
    std::vector<float> current_speeds;  ///< one for each of the terrain's currents
    std::vector<ai::Gate> gates;
    std::vector<StationHulk> hulks;
    std::vector<ai::Cloud> nebulae;

    std::vector<Point> beacons;
    std::vector<std::string> sectors;  ///< the name of each beacon's region
    ai::Waypoints waypoints;           ///< between the beacons
    std::vector<PatrolRoute> itineraries;
    std::optional<ai::Zone> goal;

    /// By tile: whether the player can fly there. With no player, whether it is open space.
    std::vector<bool> in_play;

    const ai::Terrain& terrain() const { return map.terrain; }
    const Torus& torus() const { return map.terrain.torus; }
    std::span<const ai::Wall> walls() const { return map.terrain.walls; }

    /// Whether no wall lies along a line of fire.
    bool is_clear(Point from, Vec2 span) const {
        return walls().empty() || !ai::cast_walls(torus(), {from, span}, 0, walls());
    }
    /// The same, the short way from one place to another.
    bool is_clear(Point from, Point to) const {
        return is_clear(from, torus().displacement(from, to));
    }
    /// Whether a circle fits there, clear of the walls, in a part of the level that is in play.
    bool has_room(Point at, float radius) const;
    /// As much of `way` as stays on this side of every wall.
    Vec2 short_of_walls(Point from, Vec2 way) const;
    bool in_nebula(Point at) const;
    /// Null in a level with no beacons.
    const std::string* sector_at(Point at) const;

    LevelMap rebased(Point origin) const;
};

/// Reads a level's beacons, walls, hulks, gates, currents and nebulae, and builds the maps.
LevelMap read_chart(TableReader& file, Vec2 size);

/// Level coordinates, from a pair of numbers or a beacon's name.
Vec2 read_place(const TomlNode& node, const LevelMap& chart);

}  // namespace toroids

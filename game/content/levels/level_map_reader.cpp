// Reads a level's terrain and beacons from TOML, and builds its LevelMap.

#include <fmt/format.h>

#include <utility>

#include "content/levels/level_map.hpp"
#include "content/toml/table_reader.hpp"
#include "toroids/ai/core/names.hpp"

namespace toroids {
namespace {

// A gap that is this much wider than a ship always has a line of tiles through it.
constexpr float tile_size = 30;
constexpr float max_tile_clearance = 320;
// Waypoints are joined for ships up to this radius. A larger ship finds its own path between them.
constexpr float waypoint_radius = 40;
constexpr std::size_t max_features = 64;  // Applies separately to each kind of feature.
constexpr std::size_t max_walls = 500;

class LevelMapReader {
public:
    explicit LevelMapReader(Vec2 size) : map_{.nav_map = {{Space(size, Wrap::Both)}}} {}

    LevelMap read(TableReader& file) {
        file.for_each_table("beacon", max_features, [&](TableReader& t) { read_beacon(t); });
        file.for_each_table("wall", max_walls, [&](TableReader& t) { read_wall(t); });
        file.for_each_table("hulk", max_features, [&](TableReader& t) { read_hulk(t); });
        file.for_each_table("gate", max_features, [&](TableReader& t) { read_gate(t); });
        file.for_each_table("current", max_features, [&](TableReader& t) { read_current(t); });
        file.for_each_table("nebula", max_features, [&](TableReader& t) {
            ai::Cloud& nebula = map_.nebulae.emplace_back(ai::Cloud{read_point(t.get("at")), 200});
            t.read("radius", nebula.radius, {20, 2000});
        });
        if (!terrain().is_empty()) {
            if (std::max(space().size().x, space().size().y) > max_terrain_size) {
                file.get("size").fail(fmt::format(
                    "an arena with walls or currents is at most {} a side", max_terrain_size));
            }
        }
        map_.nav_map = ai::NavMap(terrain(), {tile_size, max_tile_clearance});
        map_.waypoints = ai::Waypoints(terrain(), map_.beacons, waypoint_radius);
        return map_;
    }

private:
    ai::Terrain& terrain() { return map_.nav_map.terrain; }
    const Space& space() const { return map_.space(); }
    Point read_point(const TomlNode& node) const {
        return space().point(read_position(node, map_));
    }

    void read_beacon(TableReader& table) {
        const Point at = read_point(table.get("at"));
        const TomlNode& node = table.get("name");
        std::string name;
        table.read("name", name, 24);
        if (name.empty() || ai::find_name(map_.sector_names, name))
            node.fail("each beacon needs a name of its own; rename this one");
        map_.beacons.push_back(at);
        map_.sector_names.push_back(name);
    }

    void add_wall(const TomlNode& node, Vec2 from, Vec2 to, float thickness) {
        if (length(to - from) < 1) node.fail("this stretch of wall has no length; move one end");
        if (terrain().walls.size() == max_walls)
            node.fail(fmt::format("too many stretches of wall; the limit is {}", max_walls));
        terrain().walls.push_back({{space().point(from), to - from}, thickness / 2});
    }

    static float read_thickness(TableReader& table) {
        float thickness = 24;
        table.read("thickness", thickness, {8, 200});
        return thickness;
    }

    void read_wall(TableReader& table) {
        const float thickness = read_thickness(table);
        const auto points = table.get("points").list(max_walls);
        if (points.size() < 2) table.get("points").fail("a wall needs at least two points");
        for (std::size_t i = 1; i < points.size(); ++i) {
            add_wall(points[i], read_position(points[i - 1], map_), read_position(points[i], map_),
                     thickness);
        }
    }

    void read_hulk(TableReader& table) {
        const Vec2 centre = read_position(table.get("at"), map_);
        Vec2 size{400, 300};
        table.read("size", size, {60, 4000});
        if (size.x >= space().size().x || size.y >= space().size().y)
            table.node().fail(
                "this hulk would overlap itself; give it a 'size' within the arena's");
        Angle heading;
        table.read("heading", heading, {-720, 720});
        const float thickness = read_thickness(table);

        // The outline is a rectangle with its corners cut off.
        const Vec2 half = size / 2;
        const float cut = 0.42f * std::min(half.x, half.y);
        StationHulk hulk{space().point(centre)};
        for (const float flip : {1.0f, -1.0f}) {
            for (const Vec2 corner : {Vec2{half.x, half.y - cut}, Vec2{half.x - cut, half.y},
                                      Vec2{cut - half.x, half.y}, Vec2{-half.x, half.y - cut}})
                hulk.outline.push_back(rotated(corner * flip, heading));
        }
        Vec2 from = hulk.outline.back();
        for (const Vec2 to : hulk.outline)
            add_wall(table.node(), centre + std::exchange(from, to), centre + to, thickness);
        map_.hulks.push_back(hulk);
    }

    // Returns the pieces of a wall that remain once the gate is cut out. A wall that wraps round
    // the torus may be cut at both ends.
    std::vector<ai::Wall> cut_gate(const ai::Wall& wall, const ai::Gate& gate) const {
        const Vec2 wall_direction = unit(wall.line.span);
        const float half = gate.width / 2 + wall.radius;
        std::vector<float> cuts;
        space().for_each_image(space().displacement(wall.line.start, gate.centre),
                               ai::Box::around({}, wall.line.span, half), [&](Vec2 centre) {
                                   if (std::abs(cross(wall_direction, centre)) <= wall.radius)
                                       cuts.push_back(dot(wall_direction, centre));
                               });
        if (cuts.empty() || std::abs(dot(wall_direction, gate.axis)) > 0.1f) return {wall};
        std::ranges::sort(cuts);
        std::vector<ai::Wall> pieces;
        float from = 0;
        const auto keep_until = [&](float to) {
            to = std::min(to, length(wall.line.span));
            if (to - from < 1) return;
            pieces.push_back({{space().moved(wall.line.start, wall_direction * from),
                               wall_direction * (to - from)},
                              wall.radius});
        };
        for (const float middle : cuts) {
            keep_until(middle - half);
            from = std::max(from, middle + half);
        }
        keep_until(length(wall.line.span));
        return pieces;
    }

    void read_gate(TableReader& table) {
        const Point at = read_point(table.get("at"));
        ai::Gate gate{.width = 130};
        table.read("width", gate.width, {30, 2000});
        const auto walls = std::exchange(terrain().walls, {});
        const auto gap_to = [&](const ai::Wall& wall) {
            return ai::distance_to(space(), at, wall);
        };
        const auto nearest_wall = std::ranges::min_element(walls, {}, gap_to);
        if (nearest_wall == walls.end() || gap_to(*nearest_wall) > 0)
            table.get("at").fail(
                "no wall passes through this gate; put it on a wall or a hulk's side");
        gate.centre = space().moved(at, ai::offset_to(space(), at, nearest_wall->line));
        gate.axis = right_of(unit(nearest_wall->line.span));
        for (const ai::Wall& wall : walls)
            std::ranges::copy(cut_gate(wall, gate), std::back_inserter(terrain().walls));
        for (StationHulk& hulk : map_.hulks) {
            const auto inside = [&](float side) {
                return hulk.contains(space(), space().moved(gate.centre, gate.axis * side));
            };
            if (inside(1) != inside(-1)) hulk.solid = false;
        }
        map_.gates.push_back(gate);
    }

    void read_current(TableReader& table) {
        // A ship at full speed could coast upstream through a shorter current.
        constexpr float min_length = 100;
        const Vec2 from = read_position(table.get("from"), map_);
        const Vec2 to = read_position(table.get("to"), map_);
        if (length(to - from) < min_length)
            table.get("to").fail(
                fmt::format("a current is at least {} long; move one end", min_length));
        float width = 150;
        float speed = 260;
        table.read("width", width, {60, max_current_width});
        table.read("speed", speed, {50, 1000});
        terrain().currents.push_back({{{space().point(from), to - from}, width / 2}});
        map_.current_speeds.push_back(speed);
    }

    LevelMap map_;
};

}  // namespace

LevelMap read_level_map(TableReader& file, Vec2 size) { return LevelMapReader(size).read(file); }

Vec2 read_position(const TomlNode& node, const LevelMap& map) {
    if (node.kind == TomlNode::Kind::Text && !map.sector_names.empty())
        return map.space().coordinates(map.beacons[node.choice("beacon", map.sector_names)]);
    const Vec2 at = node.pair({-1e6f, 1e6f});
    // A position slightly outside the arena means "across the seam". One far outside is a typo.
    const Vec2 size = map.space().size();
    if (std::abs(at.x - size.x / 2) > size.x || std::abs(at.y - size.y / 2) > size.y) {
        node.fail(
            fmt::format("'{}' is far outside the arena; write x from 0 to {} and y from 0 to {}",
                        node.key, size.x, size.y));
    }
    return at;
}

}  // namespace toroids

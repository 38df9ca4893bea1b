// Reads a level's terrain and beacons from TOML, and builds its LevelMap.

#include <fmt/format.h>

#include <utility>

#include "content/brains/logic_readers.hpp"
#include "content/levels/level_map.hpp"
#include "content/toml/table_reader.hpp"
#include "toroids/ai/core/names.hpp"

namespace toroids {
namespace {

// A gap that is this much wider than a ship always has a line of tiles through it.
constexpr float tile_size = 30;
constexpr float max_tile_clearance = 320;
constexpr std::size_t max_features = 64;  // Applies separately to each kind of feature.
constexpr std::size_t max_walls = 500;

class LevelMapReader {
public:
    explicit LevelMapReader(const Space& arena) : map_{.nav_map = {{arena}}} {}

    LevelMap read(TableReader& file) {
        file.for_each_table("beacon", max_features, [&](TableReader& t) { read_beacon(t); });
        file.for_each_table("wall", max_walls, [&](TableReader& t) { read_wall(t); });
        file.for_each_table("hulk", max_features, [&](TableReader& t) { read_hulk(t); });
        file.for_each_table("gate", max_features, [&](TableReader& t) { read_gate(t); });
        file.for_each_table("door", max_features, [&](TableReader& t) { read_door(t); });
        file.for_each_table("current", max_features, [&](TableReader& t) { read_current(t); });
        file.for_each_table("nebula", max_features, [&](TableReader& t) {
            ai::Cloud& nebula = map_.nebulae.emplace_back(ai::Cloud{read_point(t.get("at")), 200});
            t.read("radius", nebula.radius, {20, 2000});
        });
        add_edge_walls();
        build_navigation(file);
        return map_;
    }

private:
    const Space& space() const { return map_.space(); }
    Point read_point(const TomlNode& node) const {
        return space().point(read_position(node, map_));
    }

    // The walls lie mostly outside the arena, and are so thick that nothing is crushed through.
    void add_edge_walls() {
        constexpr float radius = 48;
        constexpr float outside = radius - edge_wall_depth;
        const Vec2 size = space().size();
        const auto add = [&](Vec2 from, Vec2 span) {
            map_.fixed_walls.push_back({{space().point(from), span}, radius});
        };
        if (!space().x().wraps()) {
            for (const float x : {-outside, size.x + outside}) add({x, 0}, {0, size.y});
        }
        if (!space().y().wraps()) {
            for (const float y : {-outside, size.y + outside}) add({0, y}, {size.x, 0});
        }
    }

    // The tiles are built with every door closed, so that a level that can have walls has tiles.
    void build_navigation(TableReader& file) {
        std::vector<ai::Wall> walls = map_.fixed_walls;
        for (const Door& door : map_.doors.all()) walls.push_back(door.wall);
        for (const WallPanel& panel : map_.panels) walls.push_back(panel.wall);
        const ai::Terrain terrain{space(), std::move(walls), currents_};
        if (!terrain.is_empty() &&
            std::max(space().size().x, space().size().y) > max_terrain_size) {
            file.get("size").fail(fmt::format(
                "an arena with walls, currents or edges is at most {} a side", max_terrain_size));
        }
        map_.nav_map = ai::NavMap(terrain, {tile_size, max_tile_clearance});
        for (const Door& door : map_.doors.all()) {
            if (door.starts_open) map_.nav_map.remove_wall(door.wall);
        }
        if (!map_.panels.empty()) map_.breached_nav_map = map_.nav_map;
        for (const WallPanel& panel : map_.panels) map_.breached_nav_map->remove_wall(panel.wall);
        map_.join_beacons();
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

    ai::Wall make_wall(const TomlNode& node, Vec2 from, Vec2 to, float thickness) const {
        if (length(to - from) < 1) node.fail("this stretch of wall has no length; move one end");
        if (map_.fixed_walls.size() + map_.panels.size() == max_walls)
            node.fail(fmt::format("too many stretches of wall; the limit is {}", max_walls));
        return {{space().point(from), to - from}, thickness / 2};
    }

    void add_wall(const TomlNode& node, Vec2 from, Vec2 to, float thickness) {
        map_.fixed_walls.push_back(make_wall(node, from, to, thickness));
    }

    void add_panels(const TomlNode& node, Vec2 from, Vec2 to, float thickness, int health) {
        // The least gap that a panel leaves between the round ends of its neighbours.
        constexpr float min_gap = 110;
        const float count = std::max(1.0f, std::floor(length(to - from) / (min_gap + thickness)));
        const auto joint = [&](int i) { return lerp(from, to, static_cast<float>(i) / count); };
        for (int i = 0; i < static_cast<int>(count); ++i)
            map_.panels.push_back({make_wall(node, joint(i), joint(i + 1), thickness), health});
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
        int health = 0;
        table.read("health", health, {1, 1000});
        for (std::size_t i = 1; i < points.size(); ++i) {
            const Vec2 from = read_position(points[i - 1], map_);
            const Vec2 to = read_position(points[i], map_);
            if (health > 0) {
                add_panels(points[i], from, to, thickness, health);
            } else {
                add_wall(points[i], from, to, thickness);
            }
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

        const StationHulk hulk{space().point(centre), hulk_outline(size, heading)};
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

    // Returns a wall that would fill the gate.
    ai::Wall read_gate(TableReader& table) {
        const Point at = read_point(table.get("at"));
        ai::Gate gate{.width = 130};
        table.read("width", gate.width, {30, 2000});
        const auto walls = std::exchange(map_.fixed_walls, {});
        const auto gap_to = [&](const ai::Wall& wall) {
            return ai::distance_to(space(), at, wall);
        };
        const auto nearest_wall = std::ranges::min_element(walls, {}, gap_to);
        if (nearest_wall == walls.end() || gap_to(*nearest_wall) > 0)
            table.get("at").fail(
                fmt::format("no wall passes through this {}; put it on a hulk's side, or on a wall "
                            "with no 'health'",
                            table.node().key));
        gate.centre = space().moved(at, ai::offset_to(space(), at, nearest_wall->line));
        gate.axis = right_of(unit(nearest_wall->line.span));
        for (const ai::Wall& wall : walls)
            std::ranges::copy(cut_gate(wall, gate), std::back_inserter(map_.fixed_walls));
        for (StationHulk& hulk : map_.hulks) {
            const auto inside = [&](float side) {
                return hulk.contains(space(), space().moved(gate.centre, gate.axis * side));
            };
            if (inside(1) != inside(-1)) hulk.solid = false;
        }
        map_.gates.push_back(gate);
        const Vec2 half = right_of(gate.axis) * (gate.width / 2 + nearest_wall->radius);
        return {{space().moved(gate.centre, -half), half * 2}, 0.7f * nearest_wall->radius};
    }

    void read_door(TableReader& table) {
        const std::string name = read_unique_name(table, map_.doors.names());
        Door door{read_gate(table)};
        table.read("open", door.starts_open);
        map_.doors.put(name, door);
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
        currents_.push_back({{{space().point(from), to - from}, width / 2}});
        map_.current_speeds.push_back(speed);
    }

    LevelMap map_;
    std::vector<ai::Current> currents_;
};

}  // namespace

Polyline hulk_outline(Vec2 size, Angle heading) {
    const Vec2 half = size / 2;
    const float cut = 0.42f * std::min(half.x, half.y);
    Polyline outline;
    for (const float flip : {1.0f, -1.0f}) {
        for (const Vec2 corner : {Vec2{half.x, half.y - cut}, Vec2{half.x - cut, half.y},
                                  Vec2{cut - half.x, half.y}, Vec2{-half.x, half.y - cut}})
            outline.push_back(rotated(corner * flip, heading));
    }
    return outline;
}

LevelMap read_level_map(TableReader& file, Vec2 size) {
    Wrap wrap = Wrap::Both;
    file.read("wrap", wrap, wrap_names);
    return LevelMapReader(Space(size, wrap)).read(file);
}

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

#include "content/levels/level_map.hpp"

#include "toroids/ai/navigation/regions.hpp"

namespace toroids {

bool StationHulk::contains(const Space& space, Point at) const {
    const Vec2 offset = space.displacement(centre, at);
    Vec2 from = outline.back();
    for (const Vec2 to : outline) {
        if (cross(to - from, offset - from) < 0) return false;
        from = to;
    }
    return true;
}

bool LevelMap::has_clearance(Point at, float radius) const {
    return !nav_map.tiles ||
           (is_in_play(at, 0) && ai::clearance_at(space(), at, walls()) >= radius);
}

bool LevelMap::is_in_play(Point at, float radius) const {
    const auto tile = nav_map.tiles->entry_tile(terrain(), at, radius);
    return tile && in_play[index_of(*tile)];
}

Vec2 LevelMap::clip_to_walls(Point from, Vec2 displacement) const {
    constexpr float gap = 0.5f;
    const auto hit = ai::cast_walls(space(), {from, displacement}, 0, walls());
    return hit ? unit(displacement) * std::max(0.0f, length(displacement) * hit->fraction - gap)
               : displacement;
}

bool LevelMap::in_nebula(Point at) const {
    return std::ranges::any_of(nebulae, [&](const ai::Cloud& cloud) {
        return space().distance(at, cloud.centre) < cloud.radius;
    });
}

const std::string* LevelMap::sector_at(Point at) const {
    return beacons.empty() ? nullptr : &sector_names[index_of(ai::region_at(space(), beacons, at))];
}

LevelMap LevelMap::rebased(Point origin) const {
    LevelMap map = *this;
    const auto move = [&](Point& at) { at = Space::rebased(at, origin); };
    map.nav_map = nav_map.rebased(origin);
    if (breached_nav_map) map.breached_nav_map = breached_nav_map->rebased(origin);
    for (ai::Wall& wall : map.fixed_walls) move(wall.line.start);
    for (std::size_t i = 0; i < doors.all().size(); ++i)
        move(map.doors[static_cast<DoorId>(i)].wall.line.start);
    for (WallPanel& panel : map.panels) move(panel.wall.line.start);
    move(map.play_area_start);
    for (ai::Gate& gate : map.gates) move(gate.centre);
    for (StationHulk& hulk : map.hulks) move(hulk.centre);
    for (ai::Cloud& nebula : map.nebulae) move(nebula.centre);
    for (Point& beacon : map.beacons) move(beacon);
    for (PatrolRoute& route : map.patrol_routes) std::ranges::for_each(route.waypoints, move);
    if (map.goal) move(map.goal->centre);
    return map;
}

void LevelMap::set_door(DoorId door, bool is_closed) {
    const auto change = [&](ai::NavMap& map) {
        if (is_closed) {
            map.add_wall(doors[door].wall);
        } else {
            map.remove_wall(doors[door].wall);
        }
    };
    change(nav_map);
    if (breached_nav_map) change(*breached_nav_map);
}

void LevelMap::remove_panel(std::size_t panel) { nav_map.remove_wall(panels[panel].wall); }

void LevelMap::join_beacons() {
    // A larger ship finds its own path between the beacons.
    constexpr float max_ship_radius = 40;
    waypoints = ai::Waypoints(terrain(), beacons, max_ship_radius);
}

bool LevelMap::find_play_area(Point start, float radius) {
    const ai::TileMap& tiles = *nav_map.tiles;
    const auto first = tiles.entry_tile(terrain(), start, radius);
    if (!first) return false;
    const ai::SearchTree tree = ai::search(
        tiles,
        {.from = *first, .strategy = ai::SearchStrategy::BreadthFirst, .clearance = {radius}});
    for (std::size_t i = 0; i < in_play.size(); ++i)
        in_play[i] = tree.reached(static_cast<ai::NodeId>(i));
    play_area_start = start;
    return true;
}

}  // namespace toroids

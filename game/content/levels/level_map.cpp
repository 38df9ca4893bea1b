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
    if (!nav_map.tiles) return true;
    const auto tile = nav_map.tiles->entry_tile(terrain(), at, 0);
    return tile && in_play[index_of(*tile)] && ai::clearance_at(space(), at, walls()) >= radius;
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
    for (ai::Gate& gate : map.gates) move(gate.centre);
    for (StationHulk& hulk : map.hulks) move(hulk.centre);
    for (ai::Cloud& nebula : map.nebulae) move(nebula.centre);
    for (Point& beacon : map.beacons) move(beacon);
    for (PatrolRoute& route : map.patrol_routes) std::ranges::for_each(route.waypoints, move);
    if (map.goal) move(map.goal->centre);
    return map;
}

}  // namespace toroids

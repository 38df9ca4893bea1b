#include "content/levels/level_map.hpp"

#include "toroids/ai/navigation/regions.hpp"

namespace toroids {

bool StationHulk::holds(const Torus& torus, Point at) const {
    const Vec2 offset = torus.displacement(centre, at);
    Vec2 from = outline.back();
    for (const Vec2 to : outline) {
        if (cross(to - from, offset - from) < 0) return false;
        from = to;
    }
    return true;
}

bool LevelMap::has_room(Point at, float radius) const {
    if (!map.tiles) return true;
    const auto tile = map.tiles->way_in(terrain(), at, 0);
    return tile && in_play[index_of(*tile)] && ai::gap_at(torus(), at, walls()) >= radius;
}

Vec2 LevelMap::short_of_walls(Point from, Vec2 way) const {
    constexpr float gap = 0.5f;
    const auto hit = ai::cast_walls(torus(), {from, way}, 0, walls());
    return hit ? unit(way) * std::max(0.0f, length(way) * hit->fraction - gap) : way;
}

bool LevelMap::in_nebula(Point at) const {
    return std::ranges::any_of(nebulae, [&](const ai::Cloud& cloud) {
        return torus().distance(at, cloud.centre) < cloud.radius;
    });
}

const std::string* LevelMap::sector_at(Point at) const {
    return beacons.empty() ? nullptr : &sectors[index_of(ai::region_at(torus(), beacons, at))];
}

LevelMap LevelMap::rebased(Point origin) const {
    LevelMap chart = *this;
    const auto move = [&](Point& at) { at = Torus::rebased(at, origin); };
    for (ai::Wall& wall : chart.map.terrain.walls) move(wall.line.start);
    for (ai::Current& current : chart.map.terrain.currents) move(current.bed.line.start);
    if (map.tiles) chart.map.tiles = map.tiles->rebased(origin);
    for (ai::Gate& gate : chart.gates) move(gate.centre);
    for (StationHulk& hulk : chart.hulks) move(hulk.centre);
    for (ai::Cloud& nebula : chart.nebulae) move(nebula.centre);
    for (Point& beacon : chart.beacons) move(beacon);
    for (PatrolRoute& itinerary : chart.itineraries) std::ranges::for_each(itinerary.stops, move);
    if (chart.goal) move(chart.goal->centre);
    return chart;
}

}  // namespace toroids

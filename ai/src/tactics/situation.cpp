#include "toroids/ai/tactics/situation.hpp"

#include "toroids/ai/core/small_vector.hpp"
#include "toroids/ai/tactics/cover.hpp"

namespace toroids::ai {

bool TacticalSituation::can_stand_at(Point at, float clearance) const {
    return has_room ? has_room(at, clearance) : clearance_at(space, at, walls) >= clearance;
}

float TacticalSituation::seconds_to(Point place) const {
    constexpr float detour_factor = 2;
    const Vec2 way = space.displacement(self.at, place);
    return length(way) / speed * (cast_walls(space, {self.at, way}, 0, walls) ? detour_factor : 1);
}

std::optional<Vec2> TacticalSituation::line_of_fire_from(Point from, float range) const {
    SmallVector<Mover, 32> cores(obstacles.begin(), obstacles.end());
    for (Mover& core : cores) core.radius *= solid_share;
    return line_of_fire(space, from, threat, range, cores, walls);
}

}  // namespace toroids::ai

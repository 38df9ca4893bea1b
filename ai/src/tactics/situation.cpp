#include "toroids/ai/tactics/situation.hpp"

#include <algorithm>

#include "toroids/ai/core/small_vector.hpp"
#include "toroids/ai/tactics/cover.hpp"

namespace toroids::ai {

bool TacticalSituation::can_stand_at(Point at, float clearance) const {
    if (has_room) return has_room(at, clearance);
    // A hiding place with no gap touches its obstacle, so this allows for rounding.
    const auto overlaps = [&](const Mover& obstacle) {
        return space.distance(at, obstacle.at) - obstacle.radius < 0.99f * clearance;
    };
    return clearance_at(space, at, walls) >= clearance && std::ranges::none_of(obstacles, overlaps);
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

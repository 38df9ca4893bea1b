// The terrain that limits flight: walls, which nothing crosses, and currents, which are crossed one
// way only.
#pragma once

#include <vector>

#include "toroids/ai/space/walls.hpp"

namespace toroids::ai {

/// A one-way region. `bed` is its shape, the same as a wall's, and it flows along `bed.line`.
struct Current {
    Wall bed;

    Vec2 course() const { return unit(bed.line.span); }
    bool holds(const Space& space, Point at) const { return distance_to(space, at, bed) <= 0; }
};

struct Terrain {
    Space space;
    std::vector<Wall> walls;
    std::vector<Current> currents;

    bool is_empty() const { return walls.empty() && currents.empty(); }
    /// Whether a straight flight would pass through a current other than with its flow.
    bool is_upstream(Segment path) const;
    /// Whether a circle can be flown straight along `path`.
    bool is_open(Segment path, float radius) const;
    /// `path`'s span, cut short where a circle flown along it would meet a wall.
    Vec2 reach(Segment path, float radius) const;
};

}  // namespace toroids::ai

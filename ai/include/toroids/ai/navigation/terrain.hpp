// The terrain that limits flight: walls, which nothing crosses, and currents, which are crossed one
// way only.
#pragma once

#include <optional>
#include <vector>

#include "toroids/ai/navigation/wall_list.hpp"
#include "toroids/ai/space/walls.hpp"

namespace toroids::ai {

/// A one-way region. `bed` is its shape, the same as a wall's, and it flows along `bed.line`.
struct Current {
    Wall bed;

    Vec2 course() const { return unit(bed.line.span); }
    bool holds(const Space& space, Point at) const { return distance_to(space, at, bed) <= 0; }
};

/// The queries count the edges of a bounded space as walls. In a NavMap's terrain, they look only
/// at the walls nearby.
struct Terrain {
    Space space;
    WallList walls;
    std::vector<Current> currents;

    bool is_empty() const { return walls.empty() && currents.empty(); }
    /// Where a circle swept along `path` first hits a wall.
    std::optional<WallHit> cast(Segment path, float radius) const;
    /// The signed distance from `at` to the nearest wall, capped at `max_clearance`.
    float clearance(Point at, float max_clearance) const;
    /// The least clearance anywhere along `path`, capped at `max_clearance`, which must be finite.
    float clearance(Segment path, float max_clearance) const;
    /// Whether a straight flight would pass through a current other than with its flow.
    bool is_upstream(Segment path) const;
    /// Whether a circle can be flown straight along `path`.
    bool is_open(Segment path, float radius) const;
    /// `path`'s span, cut short where a circle flown along it would meet a wall.
    Vec2 reach(Segment path, float radius) const;
};

}  // namespace toroids::ai

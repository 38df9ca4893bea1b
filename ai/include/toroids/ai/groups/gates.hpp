// Chokepoints (*gates*): gaps too narrow to pass abreast. This file finds them on a route, and
// claims.hpp queues agents through them.
#pragma once

#include <cstdint>
#include <optional>
#include <span>

#include "toroids/ai/navigation/route.hpp"

namespace toroids::ai {

struct Gate {
    Point centre;
    Vec2 axis;  ///< A unit vector through the gate.
    float width = 0;

    Segment opening(const Space& space) const {
        return {space.moved(centre, right_of(axis) * (-width / 2)), right_of(axis) * width};
    }
};

/// A passage through one gate, in one direction.
struct Crossing {
    std::uint16_t gate = 0;  ///< An index into the gates.
    bool forwards = true;    ///< Whether the direction is along the gate's axis.

    friend constexpr bool operator==(Crossing, Crossing) = default;

    Vec2 course(std::span<const Gate> gates) const {
        return gates[gate].axis * (forwards ? 1.0f : -1.0f);
    }
    /// The distance from `at` to the centre of the gate: negative on the far side.
    float distance(const Space& space, std::span<const Gate> gates, Point at) const;
};

/// The first gate that the route passes through, within `range` of flight from `at`. A link
/// passes through no gate, and uses none of the range.
std::optional<Crossing> next_crossing(const Space& space, std::span<const Gate> gates,
                                      const Route& route, Point at, float range);

/// Where to wait for oncoming traffic: `back` from the gate and `aside` to the right, or as near to
/// that as the walls leave room for a circle of `radius`.
Point holding_point(const Terrain& terrain, std::span<const Gate> gates, Crossing crossing,
                    float back, float aside, float radius);

}  // namespace toroids::ai

// Gates: gaps too narrow to pass abreast. This file finds them on a route; claims.hpp files agents
// through them.
#pragma once

#include <cstdint>
#include <optional>
#include <span>

#include "toroids/ai/navigation/route.hpp"

namespace toroids::ai {

struct Gate {
    Point centre;
    Vec2 axis;  ///< through it, of length one
    float width = 0;

    Segment opening(const Torus& torus) const {
        return {torus.moved(centre, right_of(axis) * (-width / 2)), right_of(axis) * width};
    }
};

/// A passage through one gate, one way.
struct Crossing {
    std::uint16_t gate = 0;  ///< an index into the gates
    bool forwards = true;    ///< along its axis

    friend constexpr bool operator==(Crossing, Crossing) = default;

    Vec2 course(std::span<const Gate> gates) const {
        return gates[gate].axis * (forwards ? 1.0f : -1.0f);
    }
    /// From `at` to the middle of the gate: negative on its far side.
    float distance(const Torus& torus, std::span<const Gate> gates, Point at) const;
};

/// The first gate that the route passes through, within `range` of flight from `at`.
std::optional<Crossing> next_crossing(const Torus& torus, std::span<const Gate> gates,
                                      const Route& route, Point at, float range);

/// Where to wait for oncoming traffic: `back` from the gate and `aside` to the right, or as near to
/// that as the walls leave room for a circle of `radius`.
Point lay_by(const Terrain& terrain, std::span<const Gate> gates, Crossing crossing, float back,
             float aside, float radius);

}  // namespace toroids::ai

// Builds a ShipView: a ship's visible state, including its pose and its attack telegraphs.
#pragma once

#include "match/match.hpp"
#include "view/frame.hpp"

namespace toroids {

/// Anything that expires blinks for this long beforehand.
inline constexpr Ticks warning_time{90};

inline MotionView motion_of(const RigidBody& body) {
    return {body.at, body.velocity, body.angle, body.spin};
}

/// Returns `part` / `whole`, clamped to [0, 1]. Returns 1 if `whole` is not positive.
inline float time_fraction(Ticks part, Ticks whole) {
    return whole > Ticks{}
               ? std::clamp(static_cast<float>(part.count) / static_cast<float>(whole.count), 0.0f,
                            1.0f)
               : 1;
}

ShipView view_of(const Match& match, const Ship& ship);

}  // namespace toroids

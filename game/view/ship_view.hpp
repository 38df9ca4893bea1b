// What can be seen of a ship: its pose, and the tell of whatever it is about to do.
#pragma once

#include "match/match.hpp"
#include "view/frame.hpp"

namespace toroids {

/// A thing blinks for this long before it runs out.
inline constexpr Ticks warning_time{90};

inline MotionView motion_of(const RigidBody& body) {
    return {body.at, body.velocity, body.angle, body.spin};
}

/// How much of `whole` has gone by, from 0 to 1.
inline float share(Ticks part, Ticks whole) {
    return whole > Ticks{}
               ? std::clamp(static_cast<float>(part.count) / static_cast<float>(whole.count), 0.0f,
                            1.0f)
               : 1;
}

ShipView view_of(const Match& match, const Ship& ship);

}  // namespace toroids

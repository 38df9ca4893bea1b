// Sight, a polled sense: ask it when the agent's turn comes. It has a range and a cone, and
// obstacles block it. On a torus a target hidden one way round may be in plain view the other way.
#pragma once

#include <cstdint>
#include <span>

#include "toroids/ai/space/torus.hpp"

namespace toroids::ai {

struct Sight {
    float range = 0;
    Angle half_angle = half_turn;
    float all_round = 0;  ///< this close, the cone does not matter
};

/// From worst to best, so that an overlay can say what stood in the way.
enum class Visibility : std::uint8_t { OutOfRange, OutsideCone, Blocked, Seen };

struct Look {
    Visibility visibility = Visibility::OutOfRange;
    Vec2 offset;  ///< to the most visible image of the target; the nearest among equals
};

/// `blockers` must not include the viewer or the target. Linear in the blockers.
Look look(const Torus& torus, Point eye, Angle facing, const Sight& sight, Point target,
          std::span<const Mover> blockers);

}  // namespace toroids::ai

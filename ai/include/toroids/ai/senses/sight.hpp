// Sight, a polled sense: ask it when the agent's turn comes. It has a range and a cone, and cover
// blocks it. On a torus a target hidden one way round may be in plain view the other way.
#pragma once

#include <cstdint>
#include <span>

#include "toroids/ai/space/walls.hpp"

namespace toroids::ai {

struct Sight {
    float range = 0;
    Angle half_angle = half_turn;
    float all_round = 0;  ///< this close, the cone does not matter
};

/// A round bank of fog.
struct Cloud {
    Point centre;
    float radius = 0;
};

struct Cover {
    std::span<const Mover> solids;  ///< not the viewer or the target
    std::span<const Wall> walls;
    std::span<const Cloud> clouds;
    float fog_depth = 0;  ///< how much cloud can be seen through
};

/// From worst to best, so that an overlay can say what stood in the way.
enum class Visibility : std::uint8_t { OutOfRange, OutsideCone, Walled, Fogged, Blocked, Seen };

struct SightResult {
    Visibility visibility = Visibility::OutOfRange;
    Vec2 offset;  ///< to the most visible image of the target; the nearest among equals
};

/// Linear in the cover.
SightResult look(const Torus& torus, Point eye, Angle facing, const Sight& sight, Point target,
                 const Cover& cover);

}  // namespace toroids::ai

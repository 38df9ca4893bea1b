// Sight, a polled sense: query it on the agent's update. It tests range, a view cone and line of
// sight, which cover blocks. Where the world wraps, a target hidden one way round may be in plain
// view the other way. No line of sight crosses the edge of a bounded axis.
#pragma once

#include <cstdint>
#include <span>

#include "toroids/ai/debug/sink.hpp"
#include "toroids/ai/space/walls.hpp"

namespace toroids::ai {

/// What an agent's eyes can do.
struct Sight {
    /// It may be infinite. A line of sight goes at most four times round a wrapping world.
    float range = 0;
    Angle half_angle = half_turn;  ///< Half the width of the view cone.
    float all_round = 0;           ///< Within this distance, the view cone is ignored.
};

/// A round bank of fog.
struct Cloud {
    Point centre;
    float radius = 0;
};

/// Everything that can block a line of sight.
struct Occluders {
    std::span<const Mover> solids;  ///< Must not include the viewer or the target.
    std::span<const Wall> walls;
    std::span<const Cloud> clouds;
    float fog_depth = 0;  ///< The greatest depth of cloud that can be seen through.
};

/// Ordered from worst to best. The reasons let an overlay say what blocked the view.
enum class Visibility : std::uint8_t { OutOfRange, OutsideCone, Walled, Fogged, Blocked, Seen };

/// Whether a target is seen, or why it is not.
struct SightResult {
    Visibility visibility = Visibility::OutOfRange;
    /// The displacement to the target's most visible image; the nearest, if several tie.
    Vec2 offset;
};

/// Tests whether `target` is visible from `eye`. Takes time linear in the amount of cover.
/// It draws on Layer::Senses: the view cone, the line of sight, and where and why that ends.
SightResult look(const Space& space, Point eye, Angle facing, const Sight& sight, Point target,
                 const Occluders& cover, DebugSink debug = {});

}  // namespace toroids::ai

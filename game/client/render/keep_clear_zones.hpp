// The parts of the screen that text must not cover: a circle round each ship, shot, mine and
// pickup. Text may cover a rock, whose outline is drawn above it, but a label prefers not to.
#pragma once

#include <vector>

#include "content/units.hpp"

namespace toroids {

struct Assets;
struct Camera;
struct Frame;
struct Viewport;

/// All positions and lengths are in pixels.
class KeepClearZones {
public:
    /// Each value includes those before it.
    enum class ZoneScope : std::uint8_t { Ships, Threats, AllButRocks, Everything };

    KeepClearZones() = default;
    /// Text starts to fade when it is within `fade_distance` of a zone.
    KeepClearZones(const Frame& frame, const Assets& assets, const Camera& camera,
                   const Viewport& arena, float fade_distance);

    /// Returns the distance from `box` to the nearest zone. It is at most zero if they overlap.
    float clearance(ai::Box box, ZoneScope scope) const;
    /// Returns 0 for text that would touch a zone, rising to 1 for text that is well clear.
    float text_opacity(ai::Box box) const;

private:
    struct KeepClearZone {
        Vec2 centre;
        float radius = 0;
        ZoneScope scope{};
    };

    std::vector<KeepClearZone> zones_;
    float fade_distance_ = 1;
};

}  // namespace toroids

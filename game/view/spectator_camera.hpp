// The camera for a battle that has no player and is too large to view whole. It drifts towards the
// shooting, and the user can take control of it. It is cosmetic, and never affects the match.
#pragma once

#include "view/frame.hpp"

namespace toroids {

struct World;

class SpectatorCamera {
public:
    static bool is_needed(const World& world);

    /// Call this once per tick. `pan` has a length of at most 1. Each new press of `zoom` toggles
    /// between the whole arena and a close view.
    void tick(const World& world, Vec2 pan = {}, bool zoom = false);

    /// Returns nothing if the world does not need a spectator camera.
    std::optional<SpectatorViewport> view(const World& world) const;

private:
    std::optional<Point> centre_;
    Vec2 velocity_;
    float zoom_out_ = 0;  // From 0 (close view) to 1 (whole arena).
    bool is_wide_ = false;
    bool was_pressed_ = false;
    Ticks manual_until_;
};

}  // namespace toroids

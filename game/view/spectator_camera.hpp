// The camera for a battle that is too large to make out whole, and has no player to keep on
// screen. It drifts to where the shooting is, and a person can take it over. It is cosmetic: the
// match never knows of it.
#pragma once

#include "view/frame.hpp"

namespace toroids {

struct World;

class SpectatorCamera {
public:
    static bool is_needed(const World& world);

    /// Once a tick. `pan` is at most one long. A new press of `zoom` goes out to the whole arena,
    /// or back in.
    void tick(const World& world, Vec2 pan = {}, bool zoom = false);

    /// Nothing, for a world that does not need it.
    std::optional<SpectatorView> gaze(const World& world) const;

private:
    std::optional<Point> centre_;
    Vec2 velocity_;
    float width_ = 0;  // from 0, close up, to 1, the whole arena
    bool is_wide_ = false;
    bool was_pressed_ = false;
    Ticks left_alone_until_;
};

}  // namespace toroids

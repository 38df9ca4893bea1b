// A camera that keeps the player's ship in the middle of the screen, while the world wraps round
// it.
#pragma once

#include "view/frame.hpp"

namespace toroids {

/// The camera glides to the ship after a jump or a respawn, and stays where it is while the ship is
/// dead. When two people share the screen it favours neither, and shows the arena as it is.
class FollowCamera {
public:
    /// Ticks may be skipped, and a frame may be given more than once.
    void follow(const Frame& frame);
    /// Returns the point for the middle of a picture that trails the latest frame by `lag` seconds.
    Point centre(const Space& space, float lag) const {
        return space.moved(target_, offset_ - velocity_ * lag);
    }

private:
    std::optional<Ticks> updated_at_;
    Point target_;
    Vec2 velocity_;
    Vec2 offset_;  // from the target to the centre, which is zero except during a glide
};

}  // namespace toroids

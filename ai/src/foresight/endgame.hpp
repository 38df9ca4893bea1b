// Plans the order of the last shots, by policy rollout. A gun that must be turned loses time at the
// end, when its few targets are far apart. So each candidate for the next shot is scored by playing
// the rest of the game with a greedy policy, in a simple model: the ship keeps still, and a
// target's fragments stay together on its course.
#pragma once

#include "toroids/ai/foresight/gunnery.hpp"

namespace toroids::ai {

class Endgame {
public:
    /// The endgame begins when no more than this many shots are needed.
    static constexpr int max_shots = 48;

    /// Returns nothing if the endgame has not begun, or if there is no order to plan: the gun
    /// swivels all the way round or has no `interval`, or a target can dodge.
    static std::optional<Endgame> of(const ForecastEnvironment& environment,
                                     std::span<const Contact> contacts, const Mover& ship,
                                     Angle turn_rate, const GunModel& gun);

    /// Supposes that the next shot is fired at `contact` after `wait` seconds. Returns the seconds
    /// from then until the last shot lands, less those that the rate of fire alone would take.
    float seconds_lost_after(std::size_t contact, float wait) const;

private:
    struct Target {
        std::size_t contact = 0;
        Vec2 offset;  // From the ship to where a shot fired now would meet it.
        Vec2 velocity;
        int shots = 0;  // The shots that it and all its fragments need.
    };
    using Targets = BoundedVector<Target, max_shots>;

    Vec2 offset_at(const Target& target, float seconds) const;

    Targets targets_;
    Box reach_;  // The offsets at which the gun takes each target to be.
    Vec2 period_;
    Angle turn_rate_;
    GunModel gun_;
};

}  // namespace toroids::ai

// What the enemy has learnt of the way that a player dodges. All who shoot at a player share one of
// these, so killing a Sniper does not wipe the slate.
#pragma once

#include "sim/world/world.hpp"
#include "toroids/ai/learning/predictor.hpp"

namespace toroids {

/// Sideways, as the shooter sees it.
enum class DodgeDirection : std::uint8_t { Left, None, Right };
inline const std::array<std::string, 3> dodge_names{"left", "none", "right"};

struct DodgeModel {
    ai::NGramPredictor<3> dodges;
    /// For each way: how fast, on average, the player has left the course that it was on.
    std::array<float, 3> drift{};

    /// `speed` is to the shooter's right.
    void observe(float speed) {
        constexpr float noticeable = 45;
        constexpr float weight = 0.5f;
        DodgeDirection dodge = speed < 0 ? DodgeDirection::Left : DodgeDirection::Right;
        if (std::abs(speed) < noticeable) dodge = DodgeDirection::None;
        dodges.observe(index_of(dodge));
        float& mean = drift.at(index_of(dodge));
        if (dodge != DodgeDirection::None)
            mean = mean == 0 ? speed : std::lerp(mean, speed, weight);
    }

    /// The speed to allow for. It is zero unless one way is likelier than the others together.
    float expected() const {
        const auto guess = dodges.guess();
        return guess && guess->confidence > 0.5f ? drift.at(guess->choice) : 0;
    }
};

}  // namespace toroids

// Player modelling by N-gram prediction: the player's recent dodges predict the direction of the
// next. All ships that shoot at a player share one model, so it outlives any one Sniper.
#pragma once

#include "sim/world/world.hpp"
#include "toroids/ai/learning/predictor.hpp"

namespace toroids {

/// The direction of a dodge, from the shooter's point of view.
enum class DodgeDirection : std::uint8_t { Left, None, Right };
inline const std::array<std::string, 3> dodge_names{"left", "none", "right"};

struct DodgeModel {
    ai::NGramPredictor<3> dodges;
    /// The moving average of the player's sideways speed, indexed by DodgeDirection.
    std::array<float, 3> drift{};

    /// Records a dodge. `speed` is positive towards the shooter's right.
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

    /// The sideways speed to aim for. Zero unless one direction is likelier than the others
    /// together.
    float expected() const {
        const auto guess = dodges.guess();
        return guess && guess->confidence > 0.5f ? drift.at(guess->choice) : 0;
    }
};

}  // namespace toroids

// Player modelling by N-gram prediction: the player's recent dodges predict the direction of the
// next. All ships that shoot at a player share one model, so it outlives any one Sniper.
#pragma once

#include "sim/world/world.hpp"
#include "toroids/ai/learning/predictor.hpp"

namespace toroids {

/// The direction of a dodge, from the shooter's point of view.
enum class DodgeDirection : std::uint8_t { Left, None, Right };
inline const std::array<std::string, 3> dodge_names{"left", "none", "right"};

struct PlayerDodgePredictor {
    ai::NGramPredictor<3> predictor;
    /// The moving average of the player's sideways speed, indexed by DodgeDirection.
    std::array<float, 3> mean_speed{};

    /// Records a dodge. `speed` is positive towards the shooter's right.
    void observe(float speed) {
        constexpr float min_dodge_speed = 45;
        constexpr float smoothing = 0.5f;
        DodgeDirection dodge = speed < 0 ? DodgeDirection::Left : DodgeDirection::Right;
        if (std::abs(speed) < min_dodge_speed) dodge = DodgeDirection::None;
        predictor.observe(index_of(dodge));
        float& mean = mean_speed.at(index_of(dodge));
        if (dodge != DodgeDirection::None)
            mean = mean == 0 ? speed : std::lerp(mean, speed, smoothing);
    }

    /// The sideways speed to aim for. Zero unless one direction is likelier than the others
    /// together.
    float predicted_speed() const {
        const auto guess = predictor.guess();
        return guess && guess->confidence > 0.5f ? mean_speed.at(guess->choice) : 0;
    }
};

}  // namespace toroids

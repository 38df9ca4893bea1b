// Scores targets for the look-ahead pilot: what a hit on each is worth, given the danger that it
// removes and the fragments that it leaves.
#pragma once

#include "toroids/ai/foresight/forecast.hpp"

namespace toroids::ai {

/// Returns how many targets a ship would overlap, on average, if it were put down at random.
float crowding(const Space& space, const Forecast& forecast, float ship_radius);

/// A field is sparse if its crowding is below this.
inline constexpr float max_sparse_crowding = 0.2f;

/// Returns whether a hit is on a target, and is not a graze.
bool is_sure_hit(const Forecast& forecast, const std::optional<PredictedHit>& hit);

class TargetScorer {
public:
    TargetScorer(const Space& space, const Forecast& forecast, const Mover& ship,
                 float invulnerable_for);

    /// Returns the worth of a hit, in seconds of turning. It is negative if the hit does harm.
    float worth(const Contact& target) const;

    /// Returns whether to fire a shot that is meant for the contact `intended`, and would make
    /// `hit`.
    bool accepts(const std::optional<PredictedHit>& hit, std::optional<std::size_t> intended) const;

private:
    float threat_worth(const Contact& target) const;
    // Returns the share of the places beside the ship that will be covered, after `seconds`, by
    // contacts that move with `target`.
    float blocked_share(const Contact& target, float seconds) const;

    const Space& space_;
    const Forecast& forecast_;
    Mover ship_;
    float invulnerable_for_;
    float crowding_;
};

}  // namespace toroids::ai

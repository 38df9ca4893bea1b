// Hill climbing: a local search that repeatedly moves to a better neighbour. Use it when a good
// answer soon is worth more than the best one.
#pragma once

#include <array>

#include "toroids/ai/space/space.hpp"

namespace toroids::ai {

template <class Candidate>
struct HillClimbResult {
    Candidate best;
    float score = 0;
    int evaluations = 0;
};

/// Steepest-ascent hill climbing. `neighbours(candidate, step_scale)` returns a range of
/// candidates. The step scale starts at 1, and is halved when no neighbour is better. The search
/// stops when the scale is below `min_step_scale` or has shrunk to zero, or after `budget` calls
/// of `score(candidate)`. The start is always scored.
template <class Candidate, class Neighbours, class Score>
HillClimbResult<Candidate> hill_climb(const Candidate& start, Neighbours neighbours, Score score,
                                      int budget, float min_step_scale = 0.2f) {
    HillClimbResult<Candidate> result{start, score(start), 1};
    for (float step_scale = 1; step_scale >= min_step_scale && step_scale > 0;) {
        const float before = result.score;
        const Candidate centre = result.best;  // A copy, as a lazy range may refer to it.
        for (const Candidate& candidate : neighbours(centre, step_scale)) {
            if (result.evaluations >= budget) return result;
            ++result.evaluations;
            if (const float candidate_score = score(candidate); candidate_score > result.score) {
                result.best = candidate;
                result.score = candidate_score;
            }
        }
        if (!(result.score > before)) step_scale /= 2;
    }
    return result;
}

/// Hill climbing over points in a space, in axis-aligned steps of at most `max_step`.
template <class Score>
HillClimbResult<Point> climb_from(const Space& space, Point start, float max_step, Score score,
                                  int budget) {
    const auto around = [&](Point at, float step_scale) {
        const float step = max_step * step_scale;
        return std::array{space.moved(at, {step, 0}), space.moved(at, {0, step}),
                          space.moved(at, {-step, 0}), space.moved(at, {0, -step})};
    };
    return hill_climb(start, around, score, budget);
}

}  // namespace toroids::ai

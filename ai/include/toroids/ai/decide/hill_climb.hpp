// Hill climbing: a local search that repeatedly moves to a better neighbour. Use it when a good
// answer soon is worth more than the best one.
#pragma once

#include <array>

#include "toroids/ai/space/torus.hpp"

namespace toroids::ai {

template <class Candidate>
struct HillClimbResult {
    Candidate best;
    float score = 0;
    int evaluations = 0;
};

/// Steepest-ascent hill climbing. `neighbours(candidate, step_scale)` returns a range of
/// candidates. The step scale starts at 1, and is halved when no neighbour is better. The search
/// stops when the scale is below `min_step_scale`, which must be positive, or after `budget` calls
/// of `score(candidate)`. The start is always scored.
template <class Candidate, class Neighbours, class Score>
HillClimbResult<Candidate> hill_climb(const Candidate& start, Neighbours neighbours, Score score,
                                      int budget, float least_stride = 0.2f) {
    HillClimbResult<Candidate> climb{start, score(start), 1};
    for (float stride = 1; stride >= least_stride;) {
        const float before = climb.score;
        const Candidate centre = climb.best;  // A copy, as a lazy range may refer to it.
        for (const Candidate& candidate : neighbours(centre, stride)) {
            if (climb.evaluations >= budget) return climb;
            ++climb.evaluations;
            if (const float height = score(candidate); height > climb.score) {
                climb.best = candidate;
                climb.score = height;
            }
        }
        if (!(climb.score > before)) stride /= 2;
    }
    return climb;
}

/// Hill climbing over points on a torus, in axis-aligned steps of at most `max_step`.
template <class Score>
HillClimbResult<Point> climb_from(const Torus& torus, Point start, float reach, Score score,
                                  int budget) {
    const auto around = [&](Point at, float stride) {
        const float step = reach * stride;
        return std::array{torus.moved(at, {step, 0}), torus.moved(at, {0, step}),
                          torus.moved(at, {-step, 0}), torus.moved(at, {0, -step})};
    };
    return hill_climb(start, around, score, budget);
}

}  // namespace toroids::ai

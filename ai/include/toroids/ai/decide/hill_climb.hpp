// Local search, for when a good answer soon is worth more than the best one.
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

/// Steepest ascent. `neighbours(candidate, stride)` gives a range of candidates. When none of them
/// is better, the stride, which starts at 1, is halved. It stops below `least_stride`, which is
/// positive, or once `score(candidate)` has been called `budget` times, which is at least once.
template <class Candidate, class Neighbours, class Score>
HillClimbResult<Candidate> hill_climb(const Candidate& start, Neighbours neighbours, Score score,
                                      int budget, float least_stride = 0.2f) {
    HillClimbResult<Candidate> climb{start, score(start), 1};
    for (float stride = 1; stride >= least_stride;) {
        const float before = climb.score;
        const Candidate centre = climb.best;  // a lazy range may refer to it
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

/// The same over places, in steps of at most `reach`.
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

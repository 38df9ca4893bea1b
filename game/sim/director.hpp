// The director: in a level with tactics, it decides when the enemy comes, and how.
//
// Its pacing says when: it sends during a build-up, while what it has in the field weighs less than
// its pressure. Its bandit says what: each tactic that it sends is a *sortie*, which is scored by
// the harm that it does the player for its weight.
#pragma once

#include "sim/stage.hpp"

namespace toroids {

inline constexpr std::array phase_names{"build_up", "peak", "lull"};

/// Reads the events of this step, so call it after all that can hurt. In a level with no tactics it
/// only keeps the intensity, for the music.
void run_director(const Stage& stage);

/// Whether the director is giving the player a rest. Enemies share one token, and leaders call no
/// plays.
inline bool is_respite(const World& world) {
    return !world.director.bandit.arms.empty() && world.director.pacing.phase == ai::Phase::Lull &&
           !world.progress.restless;
}

inline int tokens_for_each_player(const World& world, const Rules& rules) {
    const int tokens = rules.difficulty.at(index_of(world.difficulty)).tokens;
    return is_respite(world) ? std::min(tokens, 1) : tokens;
}

}  // namespace toroids

// An AI director: intensity-based pacing decides when enemies spawn, and a multi-armed bandit (UCB)
// decides which. It spawns only in a level that has tactics.
//
// The director spawns during the build-up phase, while its active spawns weigh less than its
// pressure budget. Each tactic is an arm of the bandit. One use of a tactic is a *sortie*, whose
// reward is the harm that it does to the players relative to its weight. The director's ships gain
// *rank* as the waves go by, so that no combination of upgrades outgrows them.
#pragma once

#include "sim/step_context.hpp"

namespace toroids {

inline constexpr std::array pacing_phase_names{"build_up", "peak", "lull"};

/// Reads this step's events, so call it after every system that can deal damage. In a level with no
/// tactics it only tracks the intensity, for the music.
void run_director(const StepContext& context);

/// Whether the director is in its lull phase (the `respite` fact). Then enemies get fewer attack
/// tokens, and squad leaders start no playbook tasks.
inline bool is_in_relax_phase(const World& world) {
    return !world.director.bandit.arms.empty() && world.director.pacing.phase == ai::Phase::Lull &&
           !world.progress.is_stalemate;
}

/// Returns the rank of the ships that the director sends in wave `wave`, or 0 with no director.
int rank_in_wave(const World& world, const DirectorRules& rules, int wave);

/// Returns `type` strengthened to `rank`. Its wind-up time does not change.
ShipType with_rank(ShipType type, const DirectorRules& rules, int rank);

int attack_tokens_per_player(const World& world, const GameRules& rules);

}  // namespace toroids

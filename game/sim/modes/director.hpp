// The director: in a level with tactics, it decides when the enemy comes, and how.
//
// Its pacing says when: it sends during a build-up, while what it has in the field weighs less than
// its pressure. Its bandit says what: each tactic that it sends is a *sortie*, which is scored by
// the harm that it does the player for its weight. As the waves go by its ships gain in *rank*, so
// that no build of upgrades outgrows them.
#pragma once

#include "sim/step_context.hpp"

namespace toroids {

inline constexpr std::array phase_names{"build_up", "peak", "lull"};

/// Reads the events of this step, so call it after all that can hurt. In a level with no tactics it
/// only keeps the intensity, for the music.
void run_director(const StepContext& stage);

/// Whether the director is giving the player a rest. Enemies share one token, and leaders call no
/// plays.
inline bool is_respite(const World& world) {
    return !world.director.bandit.arms.empty() &&
           world.director.pacing.phase == ai::PacingPhase::Lull && !world.progress.restless;
}

/// Of the ships that it sends in wave `wave`; 0 in a level with no director.
int rank_in_wave(const World& world, const DirectorRules& rules, int wave);

/// `type`, at that rank. Its wind-up is as long as ever.
ShipType promoted(ShipType type, const DirectorRules& rules, int rank);

int tokens_for_each_player(const World& world, const GameRules& rules);

}  // namespace toroids

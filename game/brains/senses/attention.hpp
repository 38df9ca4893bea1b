// Limited attention, for a pilot with a person's limits (HumanLimits). The pilot tracks only a few
// threats, and keeps to each until it has passed. It takes longer to notice a threat or a new
// target that is behind its ship or across the seam. All the shots of one ship are one threat.
#pragma once

#include "brains/mind.hpp"

namespace toroids {

/// Removes from a fresh percept all that the pilot has not noticed. `previous` is its last percept.
void limit_attention(const World& world, const BrainDef& brain, const Ship& ship, const Mover& self,
                     const Percept& previous, Mind& mind, Percept& percept);

/// Returns what to add to the pilot's reaction delay now. It may be negative.
Ticks sample_reaction_jitter(const HumanLimits& limits, Ticks now, Mind& mind);

}  // namespace toroids

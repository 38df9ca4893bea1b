// An emergent formation: a V with no leader and no slots, as geese fly it. Each agent looks only at
// its neighbours:
//  - an agent with nobody ahead is the apex, and flies freely;
//  - any other flies behind and outside the nearest agent ahead of it on its own arm;
//  - the last agent of an arm crosses over if the other arm is shorter.
// There is no state, so a V that loses any agent, even the apex, repairs itself.
#pragma once

#include <optional>
#include <span>

#include "toroids/ai/space/space.hpp"

namespace toroids::ai {

/// The position that `self` should take, with the velocity of the agent that it follows. Empty if
/// `self` is the apex. `neighbours` must not include `self`. The position is inside the world.
std::optional<Mover> place_in_v(const Space& space, const Mover& self,
                                std::span<const Mover> neighbours, float spacing);

}  // namespace toroids::ai

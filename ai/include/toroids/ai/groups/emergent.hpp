// A V with no leader and no slots, as geese fly it. Each bird looks only at its neighbours:
//  - with nobody ahead, it is the point, and flies as it likes;
//  - otherwise it tucks in behind and outside the last bird ahead of it on its own arm;
//  - the last of an arm crosses over if the other arm is shorter.
// Nothing is remembered, so a V that loses any bird, the point included, mends itself.
#pragma once

#include <optional>
#include <span>

#include "toroids/ai/space/torus.hpp"

namespace toroids::ai {

/// Where `self` belongs, moving as the bird that it follows does; nothing if it is the point.
/// `neighbours` does not include `self`.
std::optional<Mover> place_in_v(const Torus& torus, const Mover& self,
                                std::span<const Mover> neighbours, float spacing);

}  // namespace toroids::ai

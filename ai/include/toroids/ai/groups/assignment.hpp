// The assignment problem, solved by the Hungarian method in O(n^3): gives each agent a slot, at the
// least total cost. A greedy assignment of nearest slots would send the last ship across the whole
// formation.
#pragma once

#include <cstddef>
#include <functional>

#include "toroids/ai/core/small_vector.hpp"

namespace toroids::ai {

using AssignmentSolution = SmallVector<std::size_t, 16>;

/// Returns, for each of `count` slots, the agent assigned to it. `cost(agent, slot)` must be
/// finite.
AssignmentSolution assign(std::size_t count,
                          const std::function<double(std::size_t, std::size_t)>& cost);

}  // namespace toroids::ai

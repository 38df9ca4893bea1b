// The assignment problem, by the Hungarian method: who takes which slot, at the least total cost.
// Giving each its nearest in turn sends the last ship across the whole formation. O(n^3).
#pragma once

#include <cstddef>
#include <functional>

#include "toroids/ai/core/small_vector.hpp"

namespace toroids::ai {

using AssignmentSolution = SmallVector<std::size_t, 16>;

/// For each of `count` slots, the agent that takes it. `cost(agent, slot)` is finite.
AssignmentSolution assign(std::size_t count,
                          const std::function<double(std::size_t, std::size_t)>& cost);

}  // namespace toroids::ai

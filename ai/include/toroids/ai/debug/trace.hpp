// Trace records: plain data that describes each decision. They hold indices, not text, so they are
// cheap to make. The definition turns them into text on demand.
#pragma once

#include <optional>
#include <string>

#include "toroids/ai/core/ticks.hpp"
#include "toroids/ai/fsm/machine.hpp"
#include "toroids/ai/knowledge/blackboard.hpp"

namespace toroids::ai {

struct StateChange {
    Ticks at;
    StateId from{};                          ///< A leaf state, or Global when the machine starts.
    StateId to{};                            ///< A leaf state, or Global when the machine halts.
    std::optional<TransitionId> transition;  ///< Empty for a start, a halt or a forced change.
    Blackboard facts;                        ///< The facts that the guard was evaluated on.
};

/// The facts that made the guard pass: "health = 0.33". Empty if there was no guard.
inline std::string evidence(const StateChange& change, const Machine& machine,
                            const Schema& schema) {
    if (!change.transition) return {};
    return machine.transition(*change.transition).when.evidence(change.facts, schema);
}

}  // namespace toroids::ai

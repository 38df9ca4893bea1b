// Trace records: the AI's own account of each decision, as plain data. They hold indices, not
// text, so making one costs next to nothing; the definition turns them into words on demand.
#pragma once

#include <optional>
#include <string>

#include "toroids/ai/core/ticks.hpp"
#include "toroids/ai/fsm/machine.hpp"
#include "toroids/ai/knowledge/blackboard.hpp"

namespace toroids::ai {

struct StateChange {
    Ticks at;
    StateId from{};                          ///< a leaf; Global when the machine starts
    StateId to{};                            ///< a leaf; Global when it halts
    std::optional<TransitionId> transition;  ///< none when it starts, halts or is forced
    Blackboard facts;                        ///< as the guard saw them
};

/// The facts that made the guard pass: "health = 0.33". Empty if there was no guard.
inline std::string evidence(const StateChange& change, const Machine& machine,
                            const Schema& schema) {
    if (!change.transition) return {};
    return machine.transition(*change.transition).when.evidence(change.facts, schema);
}

}  // namespace toroids::ai

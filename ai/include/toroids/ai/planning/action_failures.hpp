// One agent's memory of the GOAP actions that have failed, which stops it from making the same plan
// again and again. A failed action is *banned* for a short time, when no plan may use it. It also
// has a *penalty* for a longer time, when a plan may use it but pays more. The plan processor
// (processor.hpp) records each step that fails or stalls, and applies both to every search.
#pragma once

#include <span>

#include "toroids/ai/core/small_vector.hpp"
#include "toroids/ai/planning/agenda.hpp"

namespace toroids::ai {

/// The ban and the penalty of one action.
struct FailedAction {
    ActionKey action{};
    Ticks banned_until;
    Ticks penalty_until;
    bool has_stalled = false;  ///< The latest ban is for a stall, and not for a reported failure.
};

/// The actions that have failed lately: a plain value.
struct ActionFailures {
    /// At most one for each action. An entry that has expired is reused.
    SmallVector<FailedAction, 8> entries;

    /// Leaves the action out of plans for GoapSettings::ban_duration.
    void ban(const GoapSettings& settings, ActionKey action, bool has_stalled, Ticks now);
    /// Lengthens the action's penalty. Call it for a setback that the processor cannot see, such as
    /// the loss of a later step's target.
    void penalise(const FailurePenalty& penalty, ActionKey action, Ticks now);
    /// Adds each penalty to `costs`, which is indexed by action, and rules out each banned action.
    void raise_costs(const FailurePenalty& penalty, std::span<Cost> costs, Ticks now) const;
};

}  // namespace toroids::ai

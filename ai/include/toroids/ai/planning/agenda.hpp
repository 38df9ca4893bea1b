// The domain of a GOAP (goal-oriented action planning) agent: its actions and its goals. A
// GoapDomain is immutable, and shared by every agent of a kind. processor.hpp runs one.
#pragma once

#include "toroids/ai/core/ticks.hpp"
#include "toroids/ai/knowledge/condition.hpp"
#include "toroids/ai/planning/goap.hpp"

namespace toroids::ai {

/// An index into a domain's goals.
enum class GoalKey : std::uint8_t {};
inline constexpr std::size_t max_goals = 12;
/// A goal whose plan has more steps is skipped. No plan that long stays valid in a game.
inline constexpr std::size_t max_plan_length = 10;

struct Goal {
    std::string name;
    Literals wants;  ///< The goal state.
    /// Activation condition. Once chosen, the goal is pursued even if this turns false.
    Condition when;
    Ticks rest;  ///< Cooldown after the goal has been met.
};

struct GoapDomain {
    std::vector<PlanAction> actions;
    std::vector<Goal> goals;  ///< Highest priority first; at most max_goals.
    /// Plan-only facts, which no sense reports. Each is true only once a step of the current plan
    /// has made it true.
    FactSet imagined;

    Ticks period{12};  ///< Interval between checks for a higher-priority goal.
    /// Delay before a goal that had no plan is tried again; longer than `period`.
    Ticks retry{30};
    Ticks ban_duration{90};      ///< How long a failed action is left out of plans.
    Ticks stall_timeout{180};    ///< Timeout for a step that makes no progress.
    std::uint32_t budget = 400;  ///< Maximum states to expand in one tick, over all the goals.

    const PlanAction& action(ActionKey key) const { return actions[static_cast<std::size_t>(key)]; }
    const Goal& goal(GoalKey key) const { return goals[static_cast<std::size_t>(key)]; }
};

}  // namespace toroids::ai

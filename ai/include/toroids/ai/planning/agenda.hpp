// What a planning agent can do, and what it wants. An Agenda is immutable, and shared by every
// agent of a kind. processor.hpp runs one.
#pragma once

#include "toroids/ai/core/ticks.hpp"
#include "toroids/ai/knowledge/condition.hpp"
#include "toroids/ai/planning/goap.hpp"

namespace toroids::ai {

/// An index into an agenda's goals.
enum class GoalKey : std::uint8_t {};
inline constexpr std::size_t max_goals = 12;
/// A longer plan is passed over. Nothing that long survives in a game.
inline constexpr std::size_t max_plan_length = 10;

struct Goal {
    std::string name;
    Literals wants;
    Condition when;  ///< to take it up. Once taken up, it is seen through
    Ticks rest;      ///< after it has been met
};

struct GoapDomain {
    std::vector<PlanAction> actions;
    std::vector<Goal> goals;  ///< the most pressing first; at most max_goals
    /// Facts that no sense reports. One is true only once a step of the present plan has given it.
    FactSet imagined;

    Ticks period{12};            ///< between looks for a more pressing goal
    Ticks retry{30};             ///< before a goal that had no plan is tried again; over `period`
    Ticks shun{90};              ///< for which an action that has failed is left out of plans
    Ticks patience{180};         ///< with a step that is getting nowhere
    std::uint32_t budget = 400;  ///< states expanded in one tick, over all the goals

    const PlanAction& action(ActionKey key) const { return actions[static_cast<std::size_t>(key)]; }
    const Goal& goal(GoalKey key) const { return goals[static_cast<std::size_t>(key)]; }
};

}  // namespace toroids::ai

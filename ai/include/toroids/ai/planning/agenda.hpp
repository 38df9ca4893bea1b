// The domain of a GOAP (goal-oriented action planning) agent: its actions and its goals. A
// GoapDomain is checked when it is built, and is then immutable and shared by every agent of a
// kind. GoapBuilder (goap_builder.hpp) makes one from names, and processor.hpp runs one.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "toroids/ai/core/ticks.hpp"
#include "toroids/ai/knowledge/condition.hpp"
#include "toroids/ai/planning/goap.hpp"

namespace toroids::ai {

/// An index into a domain's goals.
enum class GoalKey : std::uint32_t {};

/// A state of the world that an agent may plan to bring about.
struct Goal {
    std::string name;
    Literals wants;  ///< The goal state.
    /// Activation condition. Once chosen, the goal is pursued even if this turns false.
    Condition when;
    Ticks rest;  ///< Cooldown after the goal has been met.
};

/// An action that has failed costs more for a while, so that the agent prefers another plan. The
/// extra cost is in proportion to the time that the penalty has left, and so fades to nothing. With
/// the defaults, one failure adds 4 to the cost, and repeated failures add up to 16.
struct FailurePenalty {
    Ticks duration{600};       ///< How much longer the penalty lasts for each failure.
    Ticks max_duration{2400};  ///< The longest that a penalty can have left.
    float cost = 0.4f;         ///< The extra cost for each `interval` that the penalty has left.
    Ticks interval{60};        ///< The unit of time for `cost`.
};

/// How an agent plans and replans. The defaults suit 60 ticks a second.
struct GoapSettings {
    Ticks period{12};  ///< Interval between checks for a higher-priority goal.
    /// Delay before a goal that had no plan is tried again. Make it longer than `period`.
    Ticks retry{30};
    Ticks ban_duration{90};  ///< How long a failed action is left out of plans.
    /// If set, the most actions that are banned at once. A further ban lifts the oldest.
    std::optional<std::size_t> max_bans = {};
    FailurePenalty penalty = {};  ///< What a failed action costs once its ban is over.
    Ticks stall_timeout{180};     ///< Timeout for a step that makes no progress.
    std::uint32_t budget = 400;   ///< Maximum states to expand in one tick, over all the goals.
};

/// Actions and goals that have been checked, and so can be run.
class GoapDomain {
public:
    /// `goals` has the highest priority first. Throws std::invalid_argument for a fact that is not
    /// in `schema` or is to be both true and false, a cost that is negative or NaN, a goal that no
    /// action could meet, or a setting that is out of range.
    GoapDomain(Schema schema, std::vector<PlanAction> actions, std::vector<Goal> goals,
               FactSet imagined = {}, const GoapSettings& settings = {});

    const Schema& schema() const { return schema_; }
    std::span<const PlanAction> actions() const { return actions_; }
    std::span<const Goal> goals() const { return goals_; }
    /// Plan-only facts, which no sense reports. Each is true only once a step of the current plan
    /// has made it true.
    FactSet imagined() const { return imagined_; }
    const GoapSettings& settings() const { return settings_; }

    const PlanAction& action(ActionKey key) const {
        return actions_[static_cast<std::size_t>(key)];
    }
    const Goal& goal(GoalKey key) const { return goals_[static_cast<std::size_t>(key)]; }

private:
    Schema schema_;
    std::vector<PlanAction> actions_;
    std::vector<Goal> goals_;
    FactSet imagined_;
    GoapSettings settings_;
};

}  // namespace toroids::ai

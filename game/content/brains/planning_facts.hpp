// The facts that a planner works with, and readers for the keys that GOAP and HTN files share.
#pragma once

#include <optional>

#include "content/toml/table_reader.hpp"
#include "toroids/ai/core/status.hpp"
#include "toroids/ai/knowledge/condition.hpp"
#include "toroids/ai/knowledge/effects.hpp"

namespace toroids {

/// The facts that the game senses, followed by the facts that a file declares.
struct PlanningFacts {
    ai::Schema schema;
    /// Flags that are true while their conditions hold. They let a planner use numeric facts.
    std::vector<std::pair<ai::FlagKey, ai::Condition>> derived;
    /// Plan-only facts. They are never sensed, and only a plan step's effects make them true.
    ai::FactSet imagined;

    void update_derived(ai::Blackboard& facts) const {
        for (const auto& [key, when] : derived) facts.set(key, when.holds(facts));
    }
};

/// The conditions that end a plan step, besides the status that its action returns.
struct PlanStepEndConditions {
    std::optional<ai::Condition> until;  ///< the step succeeds once this is true
    std::optional<Ticks> lasts;          ///< the step succeeds after this long
    ai::Condition while_condition;       ///< the step fails once this is false
    Ticks limit{8 * ticks_per_second};   ///< the step fails after this long

    ai::Status status(const ai::Blackboard& facts, Ticks elapsed) const;
};

/// Adds the facts that a file declares under `imagined` and `[facts]`.
void read_planning_facts(TableReader& file, PlanningFacts& planning_facts);
PlanStepEndConditions read_end_conditions(TableReader& table, const ai::Schema& facts);

/// Reads a list of literals such as `["armed", "not exposed"]`. The key is optional.
ai::Literals read_literals(TableReader& table, std::string_view key, const ai::Schema& facts);
/// Reads a list of literals and changes to numbers, such as `["armed", "size -= 1"]`. The key is
/// optional.
ai::Effects read_effects(TableReader& table, std::string_view key, const ai::Schema& facts);
/// Adds a flag to `facts` for each unknown name in the list of literals under `key`.
void declare_literals(TableReader& table, std::string_view key, ai::Schema& facts);

}  // namespace toroids

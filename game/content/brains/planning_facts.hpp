// The facts that a planner reasons with, and the keys that all planning files have in common.
#pragma once

#include <optional>

#include "content/toml/table_reader.hpp"
#include "toroids/ai/core/status.hpp"
#include "toroids/ai/knowledge/condition.hpp"

namespace toroids {

/// The facts that the game senses, and after them those that a file adds.
struct PlanningFacts {
    ai::Schema schema;
    /// True while their conditions hold. They make numbers into something to plan with.
    std::vector<std::pair<ai::FlagKey, ai::Condition>> derived;
    /// Nothing senses these. Only a step of a plan makes one true.
    ai::FactSet imagined;

    void derive(ai::Blackboard& facts) const {
        for (const auto& [key, when] : derived) facts.set(key, when.holds(facts));
    }
};

/// When a step of a plan ends, apart from when its action says so.
struct EndConditions {
    std::optional<ai::Condition> until;  ///< it has succeeded
    std::optional<Ticks> lasts;          ///< likewise, after this long
    ai::Condition keep;                  ///< it fails once this is false
    Ticks limit{8 * ticks_a_second};     ///< and after this long

    ai::Status status(const ai::Blackboard& facts, Ticks age) const;
};

/// Adds a file's `imagined` and `[facts]`.
void read_terms(TableReader& file, PlanningFacts& terms);
EndConditions read_endings(TableReader& table, const ai::Schema& facts);

/// A list such as `["armed", "not exposed"]`, if the table has it.
ai::Literals read_literals(TableReader& table, std::string_view key, const ai::Schema& facts);
/// Adds to `facts` each name in such a list that it lacks.
void declare_literals(TableReader& table, std::string_view key, ai::Schema& facts);

}  // namespace toroids

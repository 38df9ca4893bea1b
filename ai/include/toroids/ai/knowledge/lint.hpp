// Finds comparisons that are valid but almost surely mistakes: those that a fact's range makes
// always true or always false, such as `health < 50` when health runs from 0 to 1.
#pragma once

#include <string_view>
#include <vector>

#include "toroids/ai/knowledge/condition.hpp"
#include "toroids/ai/rules/lexicon.hpp"

namespace toroids::ai {

/// Throws ConditionError if `text` is not a valid Condition over `schema`.
std::vector<ConditionError> lint_condition(std::string_view text, const Schema& schema);

/// `text` is some of a rule's clauses. Throws ConditionError if it does not parse, or if it
/// compares an unknown fact.
std::vector<ConditionError> lint_clauses(std::string_view text, const Lexicon& lexicon);

}  // namespace toroids::ai

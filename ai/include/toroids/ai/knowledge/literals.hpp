// Literals as text, for load time and for people. They are the part of the condition language
// (condition.hpp) that a planner can reason about: `armed`, `not armed`, and `and` between them.
#pragma once

#include <string>
#include <vector>

#include "toroids/ai/knowledge/blackboard.hpp"

namespace toroids::ai {

struct NamedLiteral {
    std::string fact;
    bool value = true;
    std::size_t offset = 0;  ///< of the name, in the text
};

/// Throws ConditionError.
std::vector<NamedLiteral> parse_literals(std::string_view text);

/// Throws ConditionError if the fact is unknown, is a number, or is there with the other value.
void add_literal(Literals& literals, const NamedLiteral& literal, const Schema& schema);

/// "armed, not in_cover".
std::string describe(Literals literals, const Schema& schema);

}  // namespace toroids::ai

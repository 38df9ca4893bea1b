// Parses and prints literals, for loading and for display. Literals are the subset of the condition
// language (condition.hpp) that a planner can reason about: `armed`, `not armed`, and conjunctions
// of these with `and`.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "toroids/ai/knowledge/blackboard.hpp"

namespace toroids::ai {

/// A fact by name, and whether it is to be true.
struct NamedLiteral {
    std::string fact;
    bool value = true;
    std::size_t offset = 0;  ///< The name's position in the text, in bytes.
};

/// Throws ConditionError.
std::vector<NamedLiteral> parse_literals(std::string_view text);

/// Throws ConditionError if the fact is unknown, is a number, or is already in `literals` with the
/// opposite value.
void add_literal(Literals& literals, const NamedLiteral& literal, const Schema& schema);

/// Compiles text such as "armed and not in_cover". Throws ConditionError.
Literals compile_literals(std::string_view text, const Schema& schema);

/// Returns text such as "armed, not in_cover".
std::string describe(Literals literals, const Schema& schema);

}  // namespace toroids::ai

// The parser for the condition language. It builds a syntax tree, and does not resolve names.
#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

#include "toroids/ai/knowledge/number_range.hpp"

namespace toroids::ai {

struct SyntaxNode {
    /// An Attribute is a name after a variable, which is its one operand: `?a health`.
    enum class Kind : std::uint8_t { Name, Number, Variable, Attribute, Comparison, Not, And, Or };

    Kind kind = Kind::Name;
    std::string_view text;   ///< The name, number or operator: a view into the parsed text.
    std::size_t offset = 0;  ///< The position of `text` in the parsed text, in bytes.
    float number = 0;
    bool is_percentage = false;
    std::vector<SyntaxNode> operands;

    /// The value of a Number node that is compared with a fact in `range`. Throws ConditionError if
    /// the node is a percentage and the fact takes none.
    float number_for(const NumberRange& range) const;
    /// The orderings that satisfy a Comparison node.
    ComparisonOutcomes orderings() const;
};

/// Throws ConditionError. The tree refers to `text`, which must outlive it.
SyntaxNode parse_condition(std::string_view text);

}  // namespace toroids::ai

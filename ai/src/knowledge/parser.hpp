// The condition language's one parser. It knows the grammar and nothing of what names mean.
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
    std::string_view text;   ///< the name, number or operator, inside the parsed text
    std::size_t offset = 0;  ///< of `text`
    float number = 0;
    bool is_percentage = false;
    std::vector<SyntaxNode> operands;

    /// Of a Number that is compared with a fact in `range`. Throws ConditionError for a percentage
    /// of a fact that takes none.
    float number_for(const NumberRange& range) const;
    /// Of a Comparison: the orderings that pass it.
    Orderings orderings() const;
};

/// Throws ConditionError. The tree refers to `text`, which must outlive it.
SyntaxNode parse_condition(std::string_view text);

}  // namespace toroids::ai

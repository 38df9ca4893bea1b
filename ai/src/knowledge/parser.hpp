// The parser for the condition language. It builds a syntax tree, and does not resolve names.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "toroids/ai/knowledge/number_range.hpp"

namespace toroids::ai {

struct SyntaxNode {
    /// An Attribute is a name after a variable, which is its one operand: `?a health`. An
    /// Arithmetic node is an operator or a function, with its operands.
    enum class Kind : std::uint8_t {
        Name,
        Number,
        Variable,
        Attribute,
        Arithmetic,
        Comparison,
        Not,
        And,
        Or
    };

    Kind kind = Kind::Name;
    std::string_view text;   ///< The name, number or operator: a view into the parsed text.
    std::size_t offset = 0;  ///< The position of `text` in the parsed text, in bytes.
    float number = 0;
    bool is_percentage = false;
    std::vector<SyntaxNode> operands;
    std::string_view side_text;  ///< For a side of a Comparison, the whole text of that side.

    /// The value of a Number node that is compared with a fact in `range`. Throws ConditionError if
    /// the node is a percentage and the fact takes none.
    float number_for(const NumberRange& range) const;
    /// The orderings that satisfy a Comparison node.
    ComparisonOutcomes orderings() const;
    /// Whether one of the operands is an Arithmetic node.
    bool has_arithmetic() const;
};

/// These two throw ConditionError. The tree refers to `text`, which must outlive it. A sign such as
/// `-` is an operator, except inside one of `fact_names`.
SyntaxNode parse_with_arithmetic(std::string_view text, std::span<const std::string> fact_names);
/// A sign such as `-` is a part of the word that it is in.
SyntaxNode parse_condition(std::string_view text);

/// For text that parse_condition() read: returns the end of an error message if `word` looks like
/// arithmetic, and otherwise an empty string.
std::string no_arithmetic_hint(std::string_view word);

}  // namespace toroids::ai

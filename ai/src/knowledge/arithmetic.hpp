// The arithmetic of the condition language (condition.hpp): expression trees, their values, and
// bounds on their values by interval arithmetic.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "parser.hpp"
#include "toroids/ai/knowledge/blackboard.hpp"

namespace toroids::ai {

using NumberRangeLookup = std::function<NumberRange(NumberKey)>;

struct NumericExpression {
    enum class Operation : std::uint8_t {
        Constant,
        Fact,
        Negate,
        Abs,
        Add,
        Subtract,
        Multiply,
        Divide,
        Min,
        Max
    };

    Operation operation = Operation::Constant;
    float constant = 0;
    NumberKey fact{};
    std::vector<NumericExpression> operands;

    float value(const Blackboard& facts) const;
    /// Returns a range that holds every value, or nothing if the value may be NaN.
    std::optional<NumberRange> range(const NumberRangeLookup& range_of_fact) const;
    /// Returns the facts that it reads, from left to right.
    std::vector<NumberKey> facts_read() const;
};

/// Throws ConditionError if the node is not a number.
NumericExpression compile_expression(const SyntaxNode& node, const Schema& schema);

/// A comparison with arithmetic on one side or both.
struct ArithmeticComparison {
    struct Side {
        NumericExpression expression;
        std::string text;
    };

    /// Compiles a Comparison node. Throws ConditionError.
    ArithmeticComparison(const SyntaxNode& comparison, const Schema& schema);

    bool holds(const Blackboard& facts) const;
    /// Returns the result if the facts' ranges show that it is always the same.
    std::optional<bool> constant_result(const NumberRangeLookup& range_of_fact) const;

    Side left;
    Side right;
    ComparisonOutcomes passes;
};

/// These two resolve a Name node. They throw ConditionError if it names no such fact.
FactKey fact_named_by(const SyntaxNode& node, const Schema& schema);
NumberKey number_named_by(const SyntaxNode& node, const Schema& schema);

}  // namespace toroids::ai

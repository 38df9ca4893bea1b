#include "arithmetic.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>
#include <span>

#include "toroids/ai/core/names.hpp"
#include "toroids/ai/knowledge/condition.hpp"

namespace toroids::ai {
namespace {

using ArithmeticOperation = NumericExpression::Operation;

ArithmeticOperation arithmetic_operation_of(const SyntaxNode& node) {
    using enum NumericExpression::Operation;
    if (node.text == "+") return Add;
    if (node.text == "-") return node.operands.size() == 1 ? Negate : Subtract;
    if (node.text == "*") return Multiply;
    if (node.text == "/") return Divide;
    if (same_name(node.text, "abs")) return Abs;
    return same_name(node.text, "min") ? Min : Max;
}

const SyntaxNode* first_percentage_in(const SyntaxNode& node) {
    if (node.is_percentage) return &node;
    for (const SyntaxNode& operand : node.operands) {
        if (const SyntaxNode* found = first_percentage_in(operand)) return found;
    }
    return nullptr;
}

// In arithmetic, 50% is 0.5. Beside a fact that runs to 100 it could as well mean 50.
void reject_ambiguous_percentage(const SyntaxNode& percentage, const NumericExpression& side,
                                 const Schema& schema) {
    for (const NumberKey fact : side.facts_read()) {
        const float full = schema.range(fact).full.value_or(1);
        if (full == 1) continue;
        throw ConditionError(
            percentage.offset,
            "'" + schema.name(fact) + "' runs to " + number_text(full) +
                ", so a percentage in arithmetic is ambiguous; write a plain number");
    }
}

float apply_binary_operation(ArithmeticOperation operation, float a, float b) {
    using enum NumericExpression::Operation;
    if (operation == Add) return a + b;
    if (operation == Subtract) return a - b;
    if (operation == Multiply) return a * b;
    // The sign of a zero divisor is ignored, since an author cannot see it.
    if (operation == Divide) return b == 0 ? a * NumberRange::unbounded : a / b;
    if (std::isunordered(a, b)) return std::numeric_limits<float>::quiet_NaN();
    return operation == Min ? std::min(a, b) : std::max(a, b);
}

// Away from a zero divisor, each operation is monotonic in each operand, so its extremes are at the
// ends of the two ranges.
std::optional<NumberRange> binary_operation_range(ArithmeticOperation operation,
                                                  const NumberRange& a, const NumberRange& b) {
    const auto has_zero = [](const NumberRange& r) { return r.low <= 0 && r.high >= 0; };
    const auto has_infinity = [](const NumberRange& r) {
        return std::isinf(r.low) || std::isinf(r.high);
    };
    if (operation == ArithmeticOperation::Divide && has_zero(b)) return std::nullopt;
    if (operation == ArithmeticOperation::Multiply &&
        ((has_zero(a) && has_infinity(b)) || (has_zero(b) && has_infinity(a))))
        return std::nullopt;
    const std::array corners{apply_binary_operation(operation, a.low, b.low),
                             apply_binary_operation(operation, a.low, b.high),
                             apply_binary_operation(operation, a.high, b.low),
                             apply_binary_operation(operation, a.high, b.high)};
    if (std::ranges::any_of(corners, [](float corner) { return std::isnan(corner); }))
        return std::nullopt;
    return NumberRange{std::ranges::min(corners), std::ranges::max(corners)};
}

void collect_facts_read(const NumericExpression& expression, std::vector<NumberKey>& found) {
    if (expression.operation == ArithmeticOperation::Fact) found.push_back(expression.fact);
    for (const NumericExpression& operand : expression.operands) collect_facts_read(operand, found);
}

}  // namespace

NumericExpression compile_expression(const SyntaxNode& node, const Schema& schema) {
    if (node.kind == SyntaxNode::Kind::Number) return {.constant = node.number_for(zero_to_one)};
    if (node.kind != SyntaxNode::Kind::Arithmetic)
        return {.operation = ArithmeticOperation::Fact, .fact = number_named_by(node, schema)};
    if (node.text == "+" && node.operands.size() == 1)
        return compile_expression(node.operands[0], schema);
    NumericExpression expression{.operation = arithmetic_operation_of(node)};
    for (const SyntaxNode& operand : node.operands)
        expression.operands.push_back(compile_expression(operand, schema));
    return expression;
}

float NumericExpression::value(const Blackboard& facts) const {
    if (operation == Operation::Constant) return constant;
    if (operation == Operation::Fact) return facts.get(fact);
    float result = operands.front().value(facts);
    if (operation == Operation::Negate) return -result;
    if (operation == Operation::Abs) return std::abs(result);
    for (const NumericExpression& operand : std::span(operands).subspan(1))
        result = apply_binary_operation(operation, result, operand.value(facts));
    return result;
}

std::optional<NumberRange> NumericExpression::range(const NumberRangeLookup& range_of_fact) const {
    if (operation == Operation::Constant) return NumberRange{constant, constant};
    if (operation == Operation::Fact) return range_of_fact(fact);
    std::optional<NumberRange> result = operands.front().range(range_of_fact);
    if (!result) return std::nullopt;
    if (operation == Operation::Negate) return NumberRange{-result->high, -result->low};
    if (operation == Operation::Abs)
        return NumberRange{std::max({0.0f, result->low, -result->high}),
                           std::max(-result->low, result->high)};
    for (const NumericExpression& operand : std::span(operands).subspan(1)) {
        const std::optional<NumberRange> next = operand.range(range_of_fact);
        if (!result || !next) return std::nullopt;
        result = binary_operation_range(operation, *result, *next);
    }
    return result;
}

std::vector<NumberKey> NumericExpression::facts_read() const {
    std::vector<NumberKey> found;
    collect_facts_read(*this, found);
    return found;
}

ArithmeticComparison::ArithmeticComparison(const SyntaxNode& comparison, const Schema& schema)
    : left{compile_expression(comparison.operands[0], schema),
           std::string(comparison.operands[0].side_text)},
      right{compile_expression(comparison.operands[1], schema),
            std::string(comparison.operands[1].side_text)},
      passes(comparison.orderings()) {
    if (const SyntaxNode* percentage = first_percentage_in(comparison)) {
        reject_ambiguous_percentage(*percentage, left.expression, schema);
        reject_ambiguous_percentage(*percentage, right.expression, schema);
    }
}

bool ArithmeticComparison::holds(const Blackboard& facts) const {
    const float a = left.expression.value(facts);
    const float b = right.expression.value(facts);
    return passes.intersects({a < b, a == b, a > b});
}

std::optional<bool> ArithmeticComparison::constant_result(
    const NumberRangeLookup& range_of_fact) const {
    const std::optional<NumberRange> a = left.expression.range(range_of_fact);
    const std::optional<NumberRange> b = right.expression.range(range_of_fact);
    if (!a || !b) return std::nullopt;
    const ComparisonOutcomes possible = ComparisonOutcomes::between(*a, *b);
    if (!possible.intersects(passes)) return false;
    if (!possible.intersects(passes.complement())) return true;
    return std::nullopt;
}

FactKey fact_named_by(const SyntaxNode& node, const Schema& schema) {
    if (node.kind != SyntaxNode::Kind::Name)
        throw ConditionError(node.operands.empty() ? node.offset : node.operands[0].offset,
                             "only a rule can have a variable; name a fact");
    if (const auto key = schema.find(node.text)) return *key;
    throw ConditionError(node.offset, unknown_name("fact", node.text, schema.names()));
}

NumberKey number_named_by(const SyntaxNode& node, const Schema& schema) {
    using enum SyntaxNode::Kind;
    if (node.kind == Comparison || node.kind == Not || node.kind == And || node.kind == Or)
        throw ConditionError(node.offset, "'" + std::string(node.text) +
                                              "' gives true or false, where a number is needed");
    const FactKey key = fact_named_by(node, schema);
    if (const auto* found = std::get_if<NumberKey>(&key)) return *found;
    throw ConditionError(node.offset, "'" + std::string(node.text) +
                                          "' is true or false; use it alone, or after 'not'");
}

}  // namespace toroids::ai

// The condition language: `health < 0.3 and not shielded`.
//
//     condition  = all { "or" all }
//     all        = term { "and" term }
//     term       = "not" term | "(" condition ")" | flag | "true" | "false" | comparison
//     comparison = sum ("<" | "<=" | ">" | ">=" | "==" | "!=") sum
//     sum        = product { ("+" | "-") product }
//     product    = factor { ("*" | "/") factor }
//     factor     = ("-" | "+") factor | "(" sum ")" | call | value
//     call       = "abs" "(" sum ")" | ("min" | "max") "(" sum "," sum { "," sum } ")"
//     value      = a numeric fact | a number | a percentage, such as 50%
//
// Dividing by zero gives an infinity with the sign of the dividend. An undefined result, such as
// 0 / 0, is NaN, and every comparison with a NaN is false.
//
// The same parser reads a planner's literals (literals.hpp) and a rule's clauses (rules/rule.hpp),
// which have no arithmetic.
//
// Names are resolved and types checked once, when a condition is compiled. The result is a short
// list of test-and-jump instructions, so evaluation short-circuits, and does not allocate.
#pragma once

#include <cstdint>
#include <memory>
#include <stdexcept>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "toroids/ai/core/text.hpp"
#include "toroids/ai/knowledge/blackboard.hpp"

namespace toroids::ai {

struct ArithmeticComparison;

class ConditionError : public std::invalid_argument {
public:
    ConditionError(std::size_t offset, const std::string& message)
        : std::invalid_argument(printable(message)), offset_(offset) {}

    /// The error's position, in bytes from the start of the condition's text.
    std::size_t offset() const { return offset_; }

private:
    std::size_t offset_;
};

class Condition {
public:
    static constexpr std::size_t max_length = 1000;
    static constexpr std::size_t max_depth = 32;

    /// Makes a condition that always holds.
    Condition() = default;
    /// Compiles `text`. Throws ConditionError.
    Condition(std::string_view text, const Schema& schema);

    bool holds(const Blackboard& facts) const;
    /// Returns false only if no facts within `bounds` satisfy the condition. Each test is checked
    /// on its own, so a contradiction between two tests is not detected.
    bool can_hold(const BlackboardBounds& bounds) const;
    /// Whether the result can depend on this fact.
    bool tests(FactKey key) const;

    const std::string& text() const { return text_; }

    /// Describes the facts that decide the result, with their current values: "health = 0.25, not
    /// shielded". An infinite number, such as the distance to an absent target, is shown as "none".
    /// The result of any arithmetic follows its facts: "gap = 90, speed = 60, gap / speed = 1.5".
    std::string evidence(const Blackboard& facts, const Schema& schema) const;

private:
    class ConditionCompiler;

    using ComparisonOperand = std::variant<float, NumberKey>;
    struct NumericComparison {
        ComparisonOperand left;
        ComparisonOperand right;
        ComparisonOutcomes passes;
    };
    using SharedArithmetic = std::shared_ptr<const ArithmeticComparison>;
    // An index into `instructions_`, or `accept` or `reject`.
    using NextInstruction = std::int16_t;
    static constexpr NextInstruction accept = -1;
    static constexpr NextInstruction reject = -2;
    struct ConditionInstruction {
        std::variant<FlagKey, NumericComparison, SharedArithmetic> predicate;
        NextInstruction if_true;
        NextInstruction if_false;

        NextInstruction next(const Blackboard& facts) const;
    };

    std::string text_;
    std::vector<ConditionInstruction> instructions_;
    NextInstruction entry_point_ = accept;
};

}  // namespace toroids::ai

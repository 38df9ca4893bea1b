// The condition language: `health < 0.3 and not shielded`.
//
//     condition  = all { "or" all }
//     all        = term { "and" term }
//     term       = "not" term | "(" condition ")" | flag | "true" | "false" | comparison
//     comparison = value ("<" | "<=" | ">" | ">=" | "==" | "!=") value
//     value      = a numeric fact | a number | a percentage, such as 50%
//
// The same parser reads a planner's literals (literals.hpp) and a rule's clauses (rules/rule.hpp).
//
// Names are resolved and types checked once, when a condition is compiled. What is left is a short
// list of tests, each naming the test to try next, so evaluating needs no stack and no allocation,
// and stops as soon as the answer is known.
#pragma once

#include <cstdint>
#include <stdexcept>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "toroids/ai/core/text.hpp"
#include "toroids/ai/knowledge/blackboard.hpp"

namespace toroids::ai {

class ConditionError : public std::invalid_argument {
public:
    ConditionError(std::size_t offset, const std::string& message)
        : std::invalid_argument(printable(message)), offset_(offset) {}

    /// Bytes from the start of the condition's text to the fault.
    std::size_t offset() const { return offset_; }

private:
    std::size_t offset_;
};

class Condition {
public:
    static constexpr std::size_t max_length = 1000;
    static constexpr std::size_t max_depth = 32;

    /// Always holds.
    Condition() = default;
    /// Throws ConditionError.
    Condition(std::string_view text, const Schema& schema);

    bool holds(const Blackboard& facts) const;
    /// False only if it holds for no facts within `bounds`. Each test is judged by itself, so two
    /// that contradict each other are not noticed.
    bool can_hold(const FactBounds& bounds) const;
    /// Whether the answer can depend on this fact.
    bool tests(FactKey key) const;

    const std::string& text() const { return text_; }

    /// The facts that decide it, as they stand: "health = 0.25, not shielded". An infinite
    /// number, such as the distance to nothing, reads "none".
    std::string evidence(const Blackboard& facts, const Schema& schema) const;

private:
    class ConditionCompiler;

    using Term = std::variant<float, NumberKey>;
    struct Comparison {
        Term left;
        Term right;
        Orderings passes;
    };
    // An index into tests_, or a verdict.
    using JumpTarget = std::int16_t;
    static constexpr JumpTarget accept = -1;
    static constexpr JumpTarget reject = -2;
    struct Instruction {
        std::variant<FlagKey, Comparison> question;
        JumpTarget if_true;
        JumpTarget if_false;

        JumpTarget next(const Blackboard& facts) const;
    };

    std::string text_;
    std::vector<Instruction> tests_;
    JumpTarget first_ = accept;
};

}  // namespace toroids::ai

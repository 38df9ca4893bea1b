#include "toroids/ai/knowledge/condition.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <optional>

#include "arithmetic.hpp"
#include "parser.hpp"
#include "toroids/ai/core/names.hpp"

namespace toroids::ai {
namespace {

// Rounds to two decimals below 100 (fractions and times), and to none otherwise (distances).
std::string format_number(float number) {
    if (std::isinf(number)) return "none";
    const float shown =
        std::abs(number) < 100 ? std::round(number * 100) / 100 : std::round(number);
    std::array<char, 32> buffer{};
    return {buffer.data(), std::to_chars(buffer.data(), buffer.data() + buffer.size(), shown).ptr};
}

std::string describe_fact(FactKey key, const Blackboard& facts, const Schema& schema) {
    if (const auto* flag = std::get_if<FlagKey>(&key)) {
        return facts.get(*flag) ? schema.name(key) : "not " + schema.name(key);
    }
    return schema.name(key) + " = " + format_number(facts.get(std::get<NumberKey>(key)));
}

// A fact that is infinite means that there is nothing to measure, but a result of arithmetic may
// not.
std::string describe_result(const ArithmeticComparison::Side& side, const Blackboard& facts) {
    const float value = side.expression.value(facts);
    if (std::isnan(value)) return side.text + " is undefined";
    if (std::isinf(value)) return side.text + (value > 0 ? " = infinity" : " = -infinity");
    return side.text + " = " + format_number(value);
}

// The items of Condition::evidence(), each of which is listed once.
class EvidenceList {
public:
    EvidenceList(const Blackboard& facts, const Schema& schema) : facts_(facts), schema_(schema) {}

    void add_fact(FactKey key) { add(describe_fact(key, facts_, schema_)); }

    void add_comparison(const ArithmeticComparison& comparison) {
        for (const ArithmeticComparison::Side* side : {&comparison.left, &comparison.right}) {
            const std::vector<NumberKey> keys = side->expression.facts_read();
            for (const NumberKey key : keys) add_fact(key);
            if (!keys.empty() && !side->expression.operands.empty())
                add(describe_result(*side, facts_));
        }
    }

    const std::string& text() const { return text_; }

private:
    void add(const std::string& item) {
        if (std::ranges::find(items_, item) != items_.end()) return;
        text_.append(items_.empty() ? "" : ", ").append(item);
        items_.push_back(item);
    }

    const Blackboard& facts_;
    const Schema& schema_;
    std::vector<std::string> items_;
    std::string text_;
};

}  // namespace

// Compiles back to front, so that both jump targets of an instruction are known when it is emitted.
class Condition::ConditionCompiler {
public:
    ConditionCompiler(const Schema& schema, std::vector<ConditionInstruction>& instructions)
        : schema_(schema), instructions_(instructions) {}

    NextInstruction compile(const SyntaxNode& node, NextInstruction if_true,
                            NextInstruction if_false) {
        switch (node.kind) {
            case SyntaxNode::Kind::Not: {
                std::swap(if_true, if_false);
                return compile(node.operands[0], if_true, if_false);
            }
            case SyntaxNode::Kind::And:
            case SyntaxNode::Kind::Or: {
                NextInstruction& rest = node.kind == SyntaxNode::Kind::And ? if_true : if_false;
                for (std::size_t i = node.operands.size(); i-- > 0;) {
                    rest = compile(node.operands[i], if_true, if_false);
                }
                return rest;
            }
            case SyntaxNode::Kind::Comparison:
                if (!node.has_arithmetic()) return emit({comparison(node), if_true, if_false});
                return emit({std::make_shared<const ArithmeticComparison>(node, schema_), if_true,
                             if_false});
            default:
                if (same_name(node.text, "true")) return if_true;
                if (same_name(node.text, "false")) return if_false;
                return emit({flag(node), if_true, if_false});
        }
    }

private:
    NextInstruction emit(const ConditionInstruction& instruction) {
        instructions_.push_back(instruction);
        return static_cast<NextInstruction>(instructions_.size() - 1);
    }

    FlagKey flag(const SyntaxNode& node) const {
        const bool is_arithmetic = node.kind == SyntaxNode::Kind::Arithmetic;
        // A misspelt flag such as `has-kye` reads as a subtraction. Its faulty name is the error.
        if (is_arithmetic) compile_expression(node, schema_);
        if (node.kind != SyntaxNode::Kind::Number && !is_arithmetic) {
            const FactKey key = fact_named_by(node, schema_);
            if (const auto* found = std::get_if<FlagKey>(&key)) return *found;
        }
        const std::string text(is_arithmetic ? node.side_text : node.text);
        throw ConditionError(node.offset,
                             "'" + text + "' is a number; compare it, as in '" + text + " > 0'");
    }

    NumberRange range_of(const SyntaxNode& node) const {
        return node.kind == SyntaxNode::Kind::Number
                   ? NumberRange{}
                   : schema_.range(number_named_by(node, schema_));
    }

    ComparisonOperand value(const SyntaxNode& node, const SyntaxNode& other_side) const {
        if (node.kind == SyntaxNode::Kind::Number) return node.number_for(range_of(other_side));
        return number_named_by(node, schema_);
    }

    NumericComparison comparison(const SyntaxNode& node) const {
        return {value(node.operands[0], node.operands[1]),
                value(node.operands[1], node.operands[0]), node.orderings()};
    }

    const Schema& schema_;
    std::vector<ConditionInstruction>& instructions_;
};

Condition::Condition(std::string_view text, const Schema& schema) : text_(text) {
    entry_point_ = ConditionCompiler(schema, instructions_)
                       .compile(parse_with_arithmetic(text, schema.names()), accept, reject);
}

Condition::NextInstruction Condition::ConditionInstruction::next(const Blackboard& facts) const {
    if (const auto* flag = std::get_if<FlagKey>(&predicate))
        return facts.get(*flag) ? if_true : if_false;
    const auto read = [&](const ComparisonOperand& value) {
        const auto* key = std::get_if<NumberKey>(&value);
        return key ? facts.get(*key) : std::get<float>(value);
    };
    const auto* comparison = std::get_if<NumericComparison>(&predicate);
    if (comparison == nullptr)
        return std::get<SharedArithmetic>(predicate)->holds(facts) ? if_true : if_false;
    const float left = read(comparison->left);
    const float right = read(comparison->right);
    const bool passed = comparison->passes.intersects({left < right, left == right, left > right});
    return passed ? if_true : if_false;
}

bool Condition::holds(const Blackboard& facts) const {
    NextInstruction at = entry_point_;
    while (at >= 0) at = instructions_[static_cast<std::size_t>(at)].next(facts);
    return at == accept;
}

bool Condition::can_hold(const BlackboardBounds& bounds) const {
    const auto range_of = [&](const ComparisonOperand& value) {
        if (const auto* number = std::get_if<float>(&value)) return NumberRange{*number, *number};
        return bounds.numbers.at(static_cast<std::size_t>(std::get<NumberKey>(value)));
    };
    // An instruction jumps only to earlier ones, so one pass finds all that can reach `accept`.
    std::vector<bool> can_accept;
    const auto reaches_accept = [&](NextInstruction next) {
        return next >= 0 ? can_accept[static_cast<std::size_t>(next)] : next == accept;
    };
    for (const ConditionInstruction& instruction : instructions_) {
        bool can_pass = true;
        bool can_fail = true;
        if (const auto* comparison = std::get_if<NumericComparison>(&instruction.predicate)) {
            const ComparisonOutcomes possible = ComparisonOutcomes::between(
                range_of(comparison->left), range_of(comparison->right));
            can_pass = possible.intersects(comparison->passes);
            can_fail = possible.intersects(comparison->passes.complement());
        } else if (const auto* arithmetic = std::get_if<SharedArithmetic>(&instruction.predicate)) {
            const std::optional<bool> result = (*arithmetic)->constant_result(range_of);
            can_pass = result.value_or(true);
            can_fail = !result.value_or(false);
        } else {
            can_pass = bounds.may_be_true.has(std::get<FlagKey>(instruction.predicate));
            can_fail = !bounds.stay_true.has(std::get<FlagKey>(instruction.predicate));
        }
        can_accept.push_back((can_pass && reaches_accept(instruction.if_true)) ||
                             (can_fail && reaches_accept(instruction.if_false)));
    }
    return reaches_accept(entry_point_);
}

bool Condition::tests(FactKey key) const {
    const auto is_key = [&](const ComparisonOperand& side) {
        const auto* number = std::get_if<NumberKey>(&side);
        return number != nullptr && FactKey(*number) == key;
    };
    return std::ranges::any_of(instructions_, [&](const ConditionInstruction& instruction) {
        if (const auto* arithmetic = std::get_if<SharedArithmetic>(&instruction.predicate))
            return std::ranges::any_of((*arithmetic)->left.expression.facts_read(), is_key) ||
                   std::ranges::any_of((*arithmetic)->right.expression.facts_read(), is_key);
        const auto* comparison = std::get_if<NumericComparison>(&instruction.predicate);
        return comparison ? is_key(comparison->left) || is_key(comparison->right)
                          : FactKey(std::get<FlagKey>(instruction.predicate)) == key;
    });
}

std::string Condition::evidence(const Blackboard& facts, const Schema& schema) const {
    EvidenceList list(facts, schema);
    for (NextInstruction at = entry_point_; at >= 0;) {
        const ConditionInstruction& instruction = instructions_[static_cast<std::size_t>(at)];
        if (const auto* comparison = std::get_if<NumericComparison>(&instruction.predicate)) {
            for (const ComparisonOperand& side : {comparison->left, comparison->right}) {
                if (const auto* key = std::get_if<NumberKey>(&side)) list.add_fact(*key);
            }
        } else if (const auto* arithmetic = std::get_if<SharedArithmetic>(&instruction.predicate)) {
            list.add_comparison(**arithmetic);
        } else {
            list.add_fact(std::get<FlagKey>(instruction.predicate));
        }
        at = instruction.next(facts);
    }
    return list.text();
}

}  // namespace toroids::ai

#include "toroids/ai/knowledge/condition.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>

#include "parser.hpp"
#include "toroids/ai/core/names.hpp"

namespace toroids::ai {
namespace {

// Two decimals for fractions and times, none for distances.
std::string brief(float number) {
    if (std::isinf(number)) return "none";
    const float shown =
        std::abs(number) < 100 ? std::round(number * 100) / 100 : std::round(number);
    std::array<char, 32> buffer{};
    return {buffer.data(), std::to_chars(buffer.data(), buffer.data() + buffer.size(), shown).ptr};
}

std::string reading(FactKey key, const Blackboard& facts, const Schema& schema) {
    if (const auto* flag = std::get_if<FlagKey>(&key)) {
        return facts.get(*flag) ? schema.name(key) : "not " + schema.name(key);
    }
    return schema.name(key) + " = " + brief(facts.get(std::get<NumberKey>(key)));
}

}  // namespace

// Compiles back to front, so that each test already knows where both of its answers lead.
class Condition::Compiler {
public:
    Compiler(const Schema& schema, std::vector<Test>& tests) : schema_(schema), tests_(tests) {}

    Next compile(const Syntax& node, Next if_true, Next if_false) {
        switch (node.kind) {
            case Syntax::Kind::Not: {
                std::swap(if_true, if_false);
                return compile(node.operands[0], if_true, if_false);
            }
            case Syntax::Kind::And:
            case Syntax::Kind::Or: {
                Next& rest = node.kind == Syntax::Kind::And ? if_true : if_false;
                for (std::size_t i = node.operands.size(); i-- > 0;) {
                    rest = compile(node.operands[i], if_true, if_false);
                }
                return rest;
            }
            case Syntax::Kind::Comparison: return emit({comparison(node), if_true, if_false});
            default:
                if (same_name(node.text, "true")) return if_true;
                if (same_name(node.text, "false")) return if_false;
                return emit({flag(node), if_true, if_false});
        }
    }

private:
    Next emit(const Test& test) {
        tests_.push_back(test);
        return static_cast<Next>(tests_.size() - 1);
    }

    FactKey fact(const Syntax& name) const {
        if (name.kind != Syntax::Kind::Name)
            throw ConditionError(name.operands.empty() ? name.offset : name.operands[0].offset,
                                 "only a rule can have a variable; name a fact");
        if (const auto key = schema_.find(name.text)) return *key;
        throw ConditionError(name.offset, unknown_name("fact", name.text, schema_.names()));
    }

    FlagKey flag(const Syntax& node) const {
        if (node.kind != Syntax::Kind::Number) {
            const FactKey key = fact(node);
            if (const auto* found = std::get_if<FlagKey>(&key)) return *found;
        }
        const std::string text(node.text);
        throw ConditionError(node.offset,
                             "'" + text + "' is a number; compare it, as in '" + text + " > 0'");
    }

    Value value(const Syntax& node) const {
        if (node.kind == Syntax::Kind::Number) return node.number;
        const FactKey key = fact(node);
        if (const auto* found = std::get_if<NumberKey>(&key)) return *found;
        throw ConditionError(node.offset, "'" + std::string(node.text) +
                                              "' is true or false; use it alone, or after 'not'");
    }

    Comparison comparison(const Syntax& node) const {
        const bool unequal = node.text == "!=";
        return {.left = value(node.operands[0]),
                .right = value(node.operands[1]),
                .if_less = unequal || node.text.starts_with('<'),
                .if_equal = !unequal && node.text.ends_with('='),
                .if_greater = unequal || node.text.starts_with('>')};
    }

    const Schema& schema_;
    std::vector<Test>& tests_;
};

Condition::Condition(std::string_view text, const Schema& schema) : text_(text) {
    first_ = Compiler(schema, tests_).compile(parse_condition(text), accept, reject);
}

Condition::Next Condition::Test::next(const Blackboard& facts) const {
    if (const auto* flag = std::get_if<FlagKey>(&question))
        return facts.get(*flag) ? if_true : if_false;
    const auto read = [&](const Value& value) {
        const auto* key = std::get_if<NumberKey>(&value);
        return key ? facts.get(*key) : std::get<float>(value);
    };
    const auto& comparison = std::get<Comparison>(question);
    const float left = read(comparison.left);
    const float right = read(comparison.right);
    const bool passed = (left < right && comparison.if_less) ||
                        (left == right && comparison.if_equal) ||
                        (left > right && comparison.if_greater);
    return passed ? if_true : if_false;
}

bool Condition::holds(const Blackboard& facts) const {
    Next at = first_;
    while (at >= 0) at = tests_[static_cast<std::size_t>(at)].next(facts);
    return at == accept;
}

bool Condition::tests(FactKey key) const {
    const auto is_key = [&](const Value& side) {
        const auto* number = std::get_if<NumberKey>(&side);
        return number != nullptr && FactKey(*number) == key;
    };
    return std::ranges::any_of(tests_, [&](const Test& test) {
        const auto* comparison = std::get_if<Comparison>(&test.question);
        return comparison ? is_key(comparison->left) || is_key(comparison->right)
                          : FactKey(std::get<FlagKey>(test.question)) == key;
    });
}

std::string Condition::evidence(const Blackboard& facts, const Schema& schema) const {
    std::vector<FactKey> mentioned;
    std::string text;
    const auto mention = [&](FactKey key) {
        if (std::ranges::find(mentioned, key) != mentioned.end()) return;
        if (!mentioned.empty()) text += ", ";
        text += reading(key, facts, schema);
        mentioned.push_back(key);
    };
    for (Next at = first_; at >= 0;) {
        const Test& test = tests_[static_cast<std::size_t>(at)];
        if (const auto* comparison = std::get_if<Comparison>(&test.question)) {
            for (const Value& side : {comparison->left, comparison->right}) {
                if (const auto* key = std::get_if<NumberKey>(&side)) mention(*key);
            }
        } else {
            mention(std::get<FlagKey>(test.question));
        }
        at = test.next(facts);
    }
    return text;
}

}  // namespace toroids::ai

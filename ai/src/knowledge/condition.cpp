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

    NumberRange range_of(const Syntax& node) const {
        return node.kind == Syntax::Kind::Number ? NumberRange{} : schema_.range(number_key(node));
    }

    Value value(const Syntax& node, const Syntax& other_side) const {
        if (node.kind == Syntax::Kind::Number) return node.number_for(range_of(other_side));
        return number_key(node);
    }

    NumberKey number_key(const Syntax& node) const {
        const FactKey key = fact(node);
        if (const auto* found = std::get_if<NumberKey>(&key)) return *found;
        throw ConditionError(node.offset, "'" + std::string(node.text) +
                                              "' is true or false; use it alone, or after 'not'");
    }

    Comparison comparison(const Syntax& node) const {
        return {value(node.operands[0], node.operands[1]),
                value(node.operands[1], node.operands[0]), node.orderings()};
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
    const bool passed = comparison.passes.intersects({left < right, left == right, left > right});
    return passed ? if_true : if_false;
}

bool Condition::holds(const Blackboard& facts) const {
    Next at = first_;
    while (at >= 0) at = tests_[static_cast<std::size_t>(at)].next(facts);
    return at == accept;
}

bool Condition::can_hold(const FactBounds& bounds) const {
    const auto range_of = [&](const Value& value) {
        if (const auto* number = std::get_if<float>(&value)) return NumberRange{*number, *number};
        return bounds.numbers.at(static_cast<std::size_t>(std::get<NumberKey>(value)));
    };
    // A test leads only to earlier ones, so one pass finds each from which `accept` can be reached.
    std::vector<bool> can_accept;
    const auto is_open = [&](Next next) {
        return next >= 0 ? can_accept[static_cast<std::size_t>(next)] : next == accept;
    };
    for (const Test& test : tests_) {
        bool can_pass = true;
        bool can_fail = true;
        if (const auto* comparison = std::get_if<Comparison>(&test.question)) {
            const Orderings possible =
                Orderings::between(range_of(comparison->left), range_of(comparison->right));
            can_pass = possible.intersects(comparison->passes);
            can_fail = possible.intersects(comparison->passes.complement());
        } else {
            can_pass = bounds.may_be_true.has(std::get<FlagKey>(test.question));
            can_fail = !bounds.stay_true.has(std::get<FlagKey>(test.question));
        }
        can_accept.push_back((can_pass && is_open(test.if_true)) ||
                             (can_fail && is_open(test.if_false)));
    }
    return is_open(first_);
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

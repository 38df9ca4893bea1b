// The test oracle for Rete: it tries every fact against every clause, and keeps no partial matches.
// It shares no matching code with the library.
#pragma once

#include <array>
#include <set>

#include "toroids/ai/rules/rule.hpp"

namespace toroids::ai::testing {

class NaiveMatcher {
public:
    // Grouping the facts by attribute is the only optimisation, and one that any matcher would
    // make.
    NaiveMatcher(std::span<const Rule> rules, const auto& facts) {
        for (const Triple& fact : facts) facts_with(fact.attribute).push_back(fact);
        for (std::size_t i = 0; i < rules.size(); ++i)
            extend(static_cast<RuleKey>(i), rules[i].when, {});
    }

    const std::set<RuleMatch>& matches() const { return matches_; }

private:
    using VariableBindingSlots = std::array<std::optional<Value>, max_variables>;

    std::vector<Triple>& facts_with(Attribute attribute) {
        return by_attribute_.at(static_cast<std::size_t>(attribute));
    }

    static bool compares(Value a, ComparisonOperator relation, Value b) {
        const bool numbers = a.kind == Value::Kind::Number && b.kind == Value::Kind::Number;
        const bool less = numbers && a.as_number() < b.as_number();
        const bool greater = numbers && a.as_number() > b.as_number();
        const bool equal = numbers && a == b;
        return std::array{a == b, a != b, less, less || equal, greater, greater || equal}.at(
            static_cast<std::size_t>(relation));
    }

    static bool fits(Value found, ComparisonOperator relation, const Operand& wanted,
                     VariableBindingSlots& known) {
        if (const auto* constant = std::get_if<Value>(&wanted))
            return compares(found, relation, *constant);
        auto& slot = known.at(static_cast<std::size_t>(std::get<Variable>(wanted)));
        if (!slot) slot = found;
        return compares(found, relation, *slot);
    }

    void extend(RuleKey rule, std::span<const Clause> clauses, VariableBindingSlots known) {
        if (clauses.empty()) {
            RuleMatch match{rule};
            for (const auto& value : known) {
                if (value) match.bindings.push_back(*value);
            }
            matches_.insert(match);
            return;
        }
        const Clause& clause = clauses.front();
        if (!clause.attribute) {
            const Value left =
                *known.at(static_cast<std::size_t>(std::get<Variable>(clause.subject)));
            if (fits(left, clause.relation, clause.value, known) != clause.negated)
                extend(rule, clauses.subspan(1), known);
            return;
        }
        for (const Triple& fact : facts_with(*clause.attribute)) {
            VariableBindingSlots more = known;
            if (!fits(fact.subject, ComparisonOperator::Equal, clause.subject, more) ||
                !fits(fact.value, clause.relation, clause.value, more))
                continue;
            if (clause.negated) return;
            extend(rule, clauses.subspan(1), more);
        }
        if (clause.negated) extend(rule, clauses.subspan(1), known);
    }

    std::array<std::vector<Triple>, 256> by_attribute_;
    std::set<RuleMatch> matches_;
};

}  // namespace toroids::ai::testing

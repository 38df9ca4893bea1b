#include "rule_checks.hpp"

#include <cstddef>
#include <string>
#include <variant>

namespace toroids::ai {
namespace {

// Returns the number of variables that are bound after the operand.
std::size_t check_operand(const Operand& operand, std::size_t bound, bool may_bind,
                          const DefinitionCheck& check) {
    const auto* variable = std::get_if<Variable>(&operand);
    if (variable == nullptr || static_cast<std::size_t>(*variable) < bound) return bound;
    const auto number = static_cast<std::size_t>(*variable);
    const std::string name = "variable " + std::to_string(number);
    check.require(may_bind, name + " is used before a clause binds it");
    check.require(number == bound, name + " is bound before variable " + std::to_string(bound));
    check.at_most(bound + 1, max_variables, "variables");
    return bound + 1;
}

}  // namespace

void check_rule(const Rule& rule, const DefinitionCheck& check) {
    check.at_most(rule.when.size(), max_clauses, "clauses");
    std::size_t bound = 0;
    for (const Clause& clause : rule.when) {
        const bool reads_fact = clause.attribute.has_value();
        const bool binds_value = reads_fact && clause.relation == ComparisonOperator::Equal;
        std::size_t after = check_operand(clause.subject, bound, reads_fact, check);
        after = check_operand(clause.value, after, binds_value, check);
        if (!clause.negated) bound = after;
    }
    for (const auto* facts : {&rule.removes, &rule.adds}) {
        for (const Clause& fact : *facts) {
            check.require(
                fact.attribute && !fact.negated && fact.relation == ComparisonOperator::Equal,
                "it adds or removes a test, where only a fact can be");
            check_operand(fact.subject, bound, false, check);
            check_operand(fact.value, bound, false, check);
        }
    }
    for (const RuleAction& action : rule.actions) {
        for (const Variable argument : action.arguments)
            check_operand(argument, bound, false, check);
    }
}

}  // namespace toroids::ai

// A production rule: when all its clauses (patterns with variables) match, it removes and adds
// facts, and asks the caller to perform actions.
//
// Clauses are written in the condition language (knowledge/condition.hpp), joined by `and`:
//
//     ?a health < 15          a fact about ?a, whose value is compared
//     ?b covers ?a            a variable that has been seen before makes a join
//     ?a dead                 a fact with no value
//     not ?x covers ?a        no such fact; a variable that is new here stands for anything
//     ?a != ?b                two variables, or a variable and a constant
//     relay == loose          a fact with no subject
//
// A *match* is a rule and a value for each of its variables.
#pragma once

#include <algorithm>
#include <variant>

#include "toroids/ai/core/bounded_vector.hpp"
#include "toroids/ai/rules/bindings.hpp"
#include "toroids/ai/rules/lexicon.hpp"

namespace toroids::ai {

inline constexpr std::size_t max_clauses = 64;
/// The most rules in a RuleSet, and the most barks in a BarkBook.
inline constexpr std::size_t max_rule_count = 65535;

struct Clause {
    Operand subject;
    /// If empty, the clause compares `subject` with `value`.
    std::optional<Attribute> attribute;
    ComparisonOperator relation = ComparisonOperator::Equal;
    Operand value;
    bool negated = false;

    friend auto operator<=>(const Clause&, const Clause&) = default;
};

/// An action for the caller to perform when the rule fires.
struct RuleAction {
    RuleActionKey key{};
    std::vector<Variable> arguments;
};

enum class RuleKey : std::uint16_t {};

struct Rule {
    std::string name;
    std::vector<Clause> when;  ///< The number of clauses is the rule's specificity.
    std::vector<std::string> variables;
    int priority = 0;
    // The rule's effects, in the order that they are applied.
    std::vector<Clause> removes;
    std::vector<Clause> adds;
    std::vector<RuleAction> actions;
};

struct RuleMatch {
    RuleKey rule{};
    Bindings bindings;

    friend auto operator<=>(const RuleMatch&, const RuleMatch&) = default;
};

// The read_ functions parse the parts of a rule. Read the clauses first. Each throws
// ConditionError, and then leaves the rule as it was.

/// Appends to the rule's clauses and variables.
void read_clauses(Rule& rule, std::string_view text, Lexicon& lexicon);
/// Parses facts to add or remove: clauses with no comparison, no negation and no new variable.
std::vector<Clause> read_facts(const Rule& rule, std::string_view text, Lexicon& lexicon);
/// Parses an action, such as "cover ?b ?a".
RuleAction read_rule_action(const Rule& rule, std::string_view text, const Lexicon& lexicon);

/// Returns text such as "hand_over (a = Kite, b = Anvil)".
std::string describe(const Rule& rule, const Bindings& bindings, const Lexicon& lexicon,
                     const Lexicon::Namer& name_of);

}  // namespace toroids::ai

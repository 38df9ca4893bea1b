// A production rule: when these clauses (patterns, with variables) all match, change these facts
// and do these things.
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
#include "toroids/ai/rules/lexicon.hpp"

namespace toroids::ai {

inline constexpr std::size_t max_variables = 6;
inline constexpr std::size_t max_clauses = 16;

/// Numbered in the order that a rule's clauses bind them. So a variable is new to a clause
/// exactly when the bindings so far are too short to hold it.
enum class Variable : std::uint8_t {};
using Operand = std::variant<Value, Variable>;

struct Bindings : BoundedVector<Value, max_variables> {
    bool has(Variable variable) const { return static_cast<std::size_t>(variable) < size(); }
    /// The operand is a constant, or a variable that is bound.
    Value of(const Operand& operand) const {
        const auto* variable = std::get_if<Variable>(&operand);
        return variable ? (*this)[static_cast<std::size_t>(*variable)] : std::get<Value>(operand);
    }
    friend bool operator==(const Bindings& a, const Bindings& b) {
        return std::ranges::equal(a, b);
    }
    friend std::strong_ordering operator<=>(const Bindings& a, const Bindings& b) {
        return std::lexicographical_compare_three_way(a.begin(), a.end(), b.begin(), b.end());
    }
};

struct Clause {
    Operand subject;
    std::optional<Attribute> attribute;  ///< with none, it compares the subject with the value
    Relation relation = Relation::Equal;
    Operand value;
    bool negated = false;

    friend auto operator<=>(const Clause&, const Clause&) = default;
};

/// Something for the caller to do to the world.
struct RuleAction {
    RuleActionKey verb{};
    std::vector<Variable> arguments;
};

enum class RuleKey : std::uint16_t {};

struct Rule {
    std::string name;
    std::vector<Clause> when;  ///< how many there are is how specific it is
    std::vector<std::string> variables;
    int priority = 0;
    // In the order that they take effect.
    std::vector<Clause> removes;
    std::vector<Clause> adds;
    std::vector<RuleAction> deeds;
};

struct RuleMatch {
    RuleKey rule{};
    Bindings bindings;

    friend auto operator<=>(const RuleMatch&, const RuleMatch&) = default;
};

// These read a rule from text, its clauses first. Each throws ConditionError.

/// Adds to the rule's clauses and variables.
void read_clauses(Rule& rule, std::string_view text, Lexicon& lexicon);
/// Facts to add or remove: clauses that neither compare, nor negate, nor have a new variable.
std::vector<Clause> read_facts(const Rule& rule, std::string_view text, Lexicon& lexicon);
/// "cover ?b ?a".
RuleAction read_deed(const Rule& rule, std::string_view text, const Lexicon& lexicon);

/// "hand_over (a = Kite, b = Anvil)".
std::string describe(const Rule& rule, const Bindings& bindings, const Lexicon& lexicon,
                     const Lexicon::NameLookup& name_of);

}  // namespace toroids::ai

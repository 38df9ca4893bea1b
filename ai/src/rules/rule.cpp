#include "toroids/ai/rules/rule.hpp"

#include <array>
#include <utility>

#include "../knowledge/parser.hpp"
#include "toroids/ai/core/names.hpp"
#include "toroids/ai/knowledge/condition.hpp"

namespace toroids::ai {
namespace {

using SyntaxNodeKind = SyntaxNode::Kind;

[[noreturn]] void fail(const SyntaxNode& node, const std::string& message) {
    const bool is_number = node.kind == SyntaxNodeKind::Number;
    throw ConditionError(node.offset, message + (is_number ? "" : no_arithmetic_hint(node.text)));
}

std::string quoted(std::string_view text) { return "'" + std::string(text) + "'"; }

ComparisonOperator relation_of(std::string_view sign) {
    constexpr std::array<std::string_view, 6> signs{"==", "!=", "<", "<=", ">", ">="};
    return static_cast<ComparisonOperator>(std::ranges::find(signs, sign) - signs.begin());
}

// Converts a syntax tree into clauses, resolving names and checking types.
class RuleClauseParser {
public:
    RuleClauseParser(const Rule& rule, Lexicon& lexicon, bool may_bind)
        : rule_(rule), variables_(rule.variables), lexicon_(lexicon), may_bind_(may_bind) {}

    void read(const SyntaxNode& node, std::vector<Clause>& clauses) {
        if (node.kind == SyntaxNodeKind::And) {
            for (const SyntaxNode& operand : node.operands) read(operand, clauses);
            return;
        }
        if (clauses.size() >= max_clauses)
            fail(node, "a rule has at most " + std::to_string(max_clauses) + " clauses; split it");
        clauses.push_back(node.kind == SyntaxNodeKind::Not ? negation(node) : clause(node));
        const Clause& last = clauses.back();
        if (!may_bind_ &&
            (last.negated || !last.attribute || last.relation != ComparisonOperator::Equal))
            fail(node, "this is a test, and only a fact can be added or removed; write a fact");
    }

    const std::vector<std::string>& variables() const { return variables_; }

private:
    Clause negation(const SyntaxNode& node) {
        const std::size_t bound = variables_.size();
        Clause inner = clause(node.operands.front());
        inner.negated = true;
        for (; variables_.size() > bound; variables_.pop_back())
            negated_variables_.push_back(variables_.back());
        return inner;
    }

    Clause clause(const SyntaxNode& node) {
        const bool compares = node.kind == SyntaxNodeKind::Comparison;
        const SyntaxNode& left = compares ? node.operands[0] : node;
        const SyntaxNode* right = compares ? &node.operands[1] : nullptr;
        Clause clause{.relation = compares ? relation_of(node.text) : ComparisonOperator::Equal};
        if (left.kind == SyntaxNodeKind::Variable && right != nullptr) {
            clause.subject = variable(left, false);
            clause.value = operand(*right, range_of(clause.subject), false);
            return clause;
        }
        if (left.kind != SyntaxNodeKind::Name && left.kind != SyntaxNodeKind::Attribute) {
            fail(left, left.operands.empty()
                           ? "expected a fact, as in '?a health < 15'"
                           : "a rule cannot use " + quoted(left.text) + " here; write two rules");
        }
        const auto index = find_name(lexicon_.attributes(), left.text);
        if (!index) fail(left, unknown_name("fact", left.text, lexicon_.attributes()));
        clause.attribute = static_cast<Attribute>(*index);
        const AttributeType& type = lexicon_.attribute_type(*clause.attribute);
        check_subject(left, type);
        check_value(left, right, clause.relation, type);
        if (type.has_subject) clause.subject = variable(left.operands.front(), may_bind_);
        if (right)
            clause.value = operand(*right, type.range,
                                   may_bind_ && clause.relation == ComparisonOperator::Equal);
        return clause;
    }

    static void check_subject(const SyntaxNode& fact, const AttributeType& type) {
        if (type.has_subject == (fact.kind == SyntaxNodeKind::Attribute)) return;
        fail(fact, quoted(fact.text) + (type.has_subject
                                            ? " is about something; put a variable before it"
                                            : " has no subject; take out the variable before it"));
    }

    static void check_value(const SyntaxNode& fact, const SyntaxNode* value,
                            ComparisonOperator relation, const AttributeType& type) {
        const std::string name = quoted(fact.text);
        if (type.value == Value::Kind::None) {
            if (value) fail(fact, name + " is true or false; use it alone, or after 'not'");
            return;
        }
        if (!value) fail(fact, name + " has a value; give one, or a variable");
        if (type.value != Value::Kind::Number && relation > ComparisonOperator::Unequal)
            fail(fact, name + " is not a number; compare it with == or !=");
        if (value->kind == SyntaxNodeKind::Variable) return;
        if (type.value == Value::Kind::Thing) fail(*value, name + " names a thing; use a variable");
        if ((type.value == Value::Kind::Number) != (value->kind == SyntaxNodeKind::Number))
            fail(*value, name + (value->kind == SyntaxNodeKind::Number ? " takes a name"
                                                                       : " takes a number"));
        if (!type.words.empty() && !find_name(type.words, value->text))
            fail(*value, unknown_name(fold_case(fact.text), value->text, type.words));
    }

    // A variable has the range of the fact that bound it.
    NumberRange range_of(const Operand& variable) const {
        const auto binding = std::ranges::find_if(rule_.when, [&](const Clause& clause) {
            return clause.attribute && !clause.negated && clause.value == variable;
        });
        return binding != rule_.when.end() ? lexicon_.attribute_type(*binding->attribute).range
                                           : NumberRange{};
    }

    Operand operand(const SyntaxNode& node, const NumberRange& range, bool may_bind) {
        if (node.kind == SyntaxNodeKind::Variable) return variable(node, may_bind);
        return node.kind == SyntaxNodeKind::Number ? Value::number(node.number_for(range))
                                                   : Value::word(lexicon_.word(node.text));
    }

    Variable variable(const SyntaxNode& node, bool may_bind) {
        if (const auto index = find_name(variables_, node.text))
            return static_cast<Variable>(*index);
        if (!may_bind || find_name(negated_variables_, node.text))
            fail(node, quoted(node.text) +
                           " has no value yet; first find it in a clause with no "
                           "'not' and no comparison");
        if (variables_.size() >= max_variables)
            fail(node,
                 "a rule has at most " + std::to_string(max_variables) + " variables; split it");
        variables_.push_back(fold_case(node.text));
        return static_cast<Variable>(variables_.size() - 1);
    }

    const Rule& rule_;
    std::vector<std::string> variables_;
    // Variables first used under a `not`. Reusing one is an error: it would look like a join, but
    // not be one.
    std::vector<std::string> negated_variables_;
    Lexicon& lexicon_;
    bool may_bind_;
};

}  // namespace

void read_clauses(Rule& rule, std::string_view text, Lexicon& lexicon) {
    Rule extended = rule;
    RuleClauseParser reader(extended, lexicon, true);
    reader.read(parse_condition(text), extended.when);
    rule.when = std::move(extended.when);
    rule.variables = reader.variables();
}

std::vector<Clause> read_facts(const Rule& rule, std::string_view text, Lexicon& lexicon) {
    std::vector<Clause> facts;
    RuleClauseParser(rule, lexicon, false).read(parse_condition(text), facts);
    return facts;
}

RuleAction read_rule_action(const Rule& rule, std::string_view text, const Lexicon& lexicon) {
    std::size_t at = 0;
    std::size_t end = 0;
    const auto next_word = [&] {
        at = std::min(text.find_first_not_of(' ', end), text.size());
        end = std::min(text.find(' ', at), text.size());
        return text.substr(at, end - at);
    };
    const std::string_view action_name = next_word();
    const auto known = find_name(lexicon.actions(), action_name);
    if (!known) throw ConditionError(at, unknown_name("deed", action_name, lexicon.actions()));

    RuleAction action{static_cast<RuleActionKey>(*known)};
    for (std::string_view name = next_word(); !name.empty(); name = next_word()) {
        const auto index = find_name(rule.variables, name);
        if (!index) throw ConditionError(at, unknown_name("variable", name, rule.variables));
        action.arguments.push_back(static_cast<Variable>(*index));
    }
    if (const std::size_t wanted = lexicon.arity(action.key); action.arguments.size() != wanted)
        throw ConditionError(0, quoted(action_name) + " takes " + std::to_string(wanted) +
                                    (wanted == 1 ? " variable" : " variables"));
    return action;
}

std::string describe(const Rule& rule, const Bindings& bindings, const Lexicon& lexicon,
                     const Lexicon::Namer& name_of) {
    std::string text = rule.name;
    for (std::size_t i = 0; i < bindings.size(); ++i) {
        const bool is_named = i < rule.variables.size() && rule.variables[i].starts_with('?');
        text += i == 0 ? " (" : ", ";
        text.append(is_named ? rule.variables[i].substr(1) : std::to_string(i)).append(" = ");
        text += lexicon.describe(bindings[i], name_of);
    }
    return bindings.empty() ? text : text + ")";
}

}  // namespace toroids::ai

#include "toroids/ai/knowledge/literals.hpp"

#include "parser.hpp"
#include "toroids/ai/core/names.hpp"
#include "toroids/ai/knowledge/condition.hpp"

namespace toroids::ai {
namespace {

void collect_literals(const SyntaxNode& node, bool value, std::vector<NamedLiteral>& found) {
    const bool is_constant = same_name(node.text, "true") || same_name(node.text, "false");
    if (node.kind == SyntaxNode::Kind::Name && !is_constant) {
        found.push_back({std::string(node.text), value, node.offset});
    } else if (node.kind == SyntaxNode::Kind::Not) {
        collect_literals(node.operands.front(), !value, found);
    } else if (node.kind == SyntaxNode::Kind::And && value) {
        for (const SyntaxNode& operand : node.operands) collect_literals(operand, true, found);
    } else {
        throw ConditionError(node.offset, "a planner cannot use '" + std::string(node.text) +
                                              "' here; write a fact, or 'not' and a fact");
    }
}

}  // namespace

std::vector<NamedLiteral> parse_literals(std::string_view text) {
    std::vector<NamedLiteral> found;
    collect_literals(parse_condition(text), true, found);
    return found;
}

void add_literal(Literals& literals, const NamedLiteral& literal, const Schema& schema) {
    const auto key = schema.find(literal.fact);
    if (!key)
        throw ConditionError(literal.offset, unknown_name("fact", literal.fact, schema.names()) +
                                                 no_arithmetic_hint(literal.fact));
    const auto* flag = std::get_if<FlagKey>(&*key);
    if (!flag)
        throw ConditionError(literal.offset,
                             "'" + literal.fact + "' is a number; a planner needs true or false");
    if ((literal.value ? literals.no : literals.yes).has(*flag))
        throw ConditionError(literal.offset,
                             "'" + literal.fact + "' cannot be both true and false; keep one");
    (literal.value ? literals.yes : literals.no).set(*flag, true);
}

Literals compile_literals(std::string_view text, const Schema& schema) {
    Literals literals;
    for (const NamedLiteral& literal : parse_literals(text)) add_literal(literals, literal, schema);
    return literals;
}

std::string describe(Literals literals, const Schema& schema) {
    std::string text;
    (literals.yes | literals.no).for_each([&](FlagKey key) {
        if (!text.empty()) text += ", ";
        if (literals.no.has(key)) text += "not ";
        text += schema.name(key);
    });
    return text;
}

}  // namespace toroids::ai

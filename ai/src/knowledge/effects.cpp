#include "toroids/ai/knowledge/effects.hpp"

#include <algorithm>
#include <array>
#include <cstddef>

#include "parser.hpp"
#include "toroids/ai/core/names.hpp"
#include "toroids/ai/core/text.hpp"
#include "toroids/ai/knowledge/condition.hpp"
#include "toroids/ai/knowledge/literals.hpp"

namespace toroids::ai {
namespace {

// Indexed by NumberEffect::Operation.
constexpr std::array<std::string_view, 3> effect_signs{"=", "+=", "-="};

// Returns the part of `text` from `begin` to `end`, with all before it blanked, so that offsets
// into the result are also offsets into `text`.
std::string effect_part(std::string_view text, std::size_t begin, std::size_t end) {
    return std::string(begin, ' ').append(text.substr(begin, end - begin));
}

// The length of the comma or the word `and` that starts at `at`, or zero if neither does.
std::size_t effect_separator_length(std::string_view text, std::size_t at) {
    if (text[at] == ',') return 1;
    const auto is_gap = [&](std::size_t i) {
        return i >= text.size() ||
               std::string_view(" \t\r\n()").find(text[i]) != std::string_view::npos;
    };
    return at > 0 && is_gap(at - 1) && same_name(text.substr(at, 3), "and") && is_gap(at + 3) ? 3
                                                                                              : 0;
}

NumberKey effect_number_key(const SyntaxNode& node, const Schema& schema) {
    if (node.kind != SyntaxNode::Kind::Name)
        throw ConditionError(node.offset, "expected a change such as 'ammo -= 1' or 'ammo = 6'");
    const auto key = schema.find(node.text);
    if (!key)
        throw ConditionError(node.offset, unknown_name("fact", node.text, schema.names()) +
                                              no_arithmetic_hint(node.text));
    if (const auto* number = std::get_if<NumberKey>(&*key)) return *number;
    throw ConditionError(node.offset, "'" + std::string(node.text) +
                                          "' is true or false; use it alone, or after 'not'");
}

NumberEffect compile_number_effect(std::string_view text, std::size_t equals,
                                   const Schema& schema) {
    const char before = equals > 0 ? text[equals - 1] : ' ';
    if (std::string_view("<>!*/").find(before) != std::string_view::npos ||
        text.substr(equals).starts_with("=="))
        throw ConditionError(equals, "an effect changes a number with '=', '+=' or '-='");
    NumberEffect effect;
    if (before == '+') effect.operation = NumberEffect::Operation::Add;
    if (before == '-') effect.operation = NumberEffect::Operation::Subtract;
    const std::size_t sign = equals - (effect.operation == NumberEffect::Operation::Set ? 0 : 1);
    effect.fact = effect_number_key(parse_condition(text.substr(0, sign)), schema);

    const std::string value_text = effect_part(text, equals + 1, text.size());
    const SyntaxNode value = parse_condition(value_text);
    if (value.kind == SyntaxNode::Kind::Number) {
        effect.operand = value.number_for(schema.range(effect.fact));
    } else {
        effect.operand = effect_number_key(value, schema);
    }
    return effect;
}

void add_one_effect(Effects& effects, std::string_view text, const Schema& schema) {
    if (const std::size_t equals = text.find('='); equals != std::string_view::npos) {
        effects.numbers.push_back(compile_number_effect(text, equals, schema));
        return;
    }
    for (const NamedLiteral& literal : parse_literals(text)) {
        const auto key = schema.find(literal.fact);
        if (key && std::holds_alternative<NumberKey>(*key))
            throw ConditionError(
                literal.offset,
                "'" + literal.fact + "' is a number; change it, as in '" + literal.fact + " -= 1'");
        add_literal(effects.flags, literal, schema);
    }
}

}  // namespace

float NumberEffect::result(const Blackboard& facts, const Schema& schema) const {
    const auto* other = std::get_if<NumberKey>(&operand);
    float value = other ? facts.get(*other) : std::get<float>(operand);
    if (operation == Operation::Add) value = facts.get(fact) + value;
    if (operation == Operation::Subtract) value = facts.get(fact) - value;
    const NumberRange& range = schema.range(fact);
    return std::min(std::max(value, range.low), range.high);
}

void Effects::apply(Blackboard& facts, const Schema& schema) const {
    facts.flags = flags.applied_to(facts.flags);
    for (const NumberEffect& effect : numbers) facts.set(effect.fact, effect.result(facts, schema));
}

void add_effects(Effects& effects, std::string_view text, const Schema& schema) {
    std::size_t begin = 0;
    int open_brackets = 0;
    for (std::size_t at = 0; at < text.size(); ++at) {
        if (text[at] == '(') ++open_brackets;
        if (text[at] == ')') --open_brackets;
        const std::size_t length = open_brackets == 0 ? effect_separator_length(text, at) : 0;
        if (length == 0) continue;
        add_one_effect(effects, effect_part(text, begin, at), schema);
        begin = at + length;
    }
    add_one_effect(effects, effect_part(text, begin, text.size()), schema);
}

std::string describe(const Effects& effects, const Schema& schema) {
    std::string text = describe(effects.flags, schema);
    for (const NumberEffect& effect : effects.numbers) {
        text.append(text.empty() ? "" : ", ").append(schema.name(effect.fact)).append(" ");
        text.append(effect_signs.at(static_cast<std::size_t>(effect.operation))).append(" ");
        if (const auto* other = std::get_if<NumberKey>(&effect.operand)) {
            text += schema.name(*other);
        } else {
            text += number_text(std::get<float>(effect.operand));
        }
    }
    return text;
}

}  // namespace toroids::ai

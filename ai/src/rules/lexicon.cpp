#include "toroids/ai/rules/lexicon.hpp"

#include <array>
#include <charconv>
#include <stdexcept>

#include "../core/definition_check.hpp"
#include "toroids/ai/core/names.hpp"

namespace toroids::ai {
namespace {

template <class Key>
Key add_name(std::vector<std::string>& names, std::string_view name) {
    if (find_name(names, name))
        throw std::invalid_argument("'" + std::string(name) + "' is taken; choose another name");
    if (names.size() == Lexicon::max_names)
        throw std::invalid_argument("no room for '" + std::string(name) + "': a lexicon holds " +
                                    std::to_string(Lexicon::max_names) + " names of each kind");
    names.push_back(fold_case(name));
    return static_cast<Key>(names.size() - 1);
}

std::string name_or_number(std::span<const std::string> names, std::size_t index) {
    return index < names.size() ? names[index] : '#' + std::to_string(index);
}

}  // namespace

Attribute Lexicon::add_attribute(std::string_view name, AttributeType type) {
    DefinitionCheck("fact", name, attributes_.size()).range(type.range);
    for (const std::string& each : type.words) word(each);
    const auto key = add_name<Attribute>(attributes_, name);
    attribute_types_.push_back(std::move(type));
    return key;
}

RuleActionKey Lexicon::add_action(std::string_view name, std::size_t arity) {
    const auto key = add_name<RuleActionKey>(actions_, name);
    arities_.push_back(arity);
    return key;
}

Word Lexicon::word(std::string_view name) {
    const auto known = find_word(name);
    return known ? *known : add_name<Word>(words_, name);
}

Word Lexicon::allow(Attribute attribute, std::string_view name) {
    DefinitionCheck("word", name, words_.size())
        .require(has(attribute), "its attribute is not in the lexicon");
    attribute_types_[static_cast<std::size_t>(attribute)].words.push_back(fold_case(name));
    return word(name);
}

std::optional<Word> Lexicon::find_word(std::string_view name) const {
    const auto index = find_name(words_, name);
    return index ? std::optional(static_cast<Word>(*index)) : std::nullopt;
}

std::string Lexicon::describe(Value value, const Namer& name_of) const {
    std::array<char, 32> digits{};
    switch (value.kind) {
        case Value::Kind::Thing: return name_of(value.bits);
        case Value::Kind::Word: return name_or_number(words_, value.bits);
        case Value::Kind::Number:
            return {
                digits.data(),
                std::to_chars(digits.data(), digits.data() + digits.size(), value.as_number()).ptr};
        default: return {};
    }
}

std::string Lexicon::describe(const Triple& fact, const Namer& name_of) const {
    std::string text = name_or_number(attributes_, static_cast<std::size_t>(fact.attribute));
    if (fact.subject != Value{}) text = describe(fact.subject, name_of) + " " + text;
    if (fact.value != Value{}) text += " " + describe(fact.value, name_of);
    return text;
}

}  // namespace toroids::ai

// The symbol table of the names that rules may use. Names become indices when a rule is read, so a
// misspelling is an error at load, and running rules never touch a string. Letter case is ignored.
#pragma once

#include <functional>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "toroids/ai/knowledge/number_range.hpp"
#include "toroids/ai/rules/triple.hpp"

namespace toroids::ai {

/// The form that the facts of one attribute must have.
struct AttributeType {
    bool has_subject = false;
    Value::Kind value = Value::Kind::None;
    std::vector<std::string> words;  ///< The words allowed as the value. Empty allows any word.
    NumberRange range;               ///< The range of a numeric value.
};

enum class RuleActionKey : std::uint16_t {};

class Lexicon {
public:
    static constexpr std::size_t max_names = 60000;  // For each kind of name.

    /// Keys count up from zero. Throws std::invalid_argument if the name is taken, or if the range
    /// is reversed or holds a NaN.
    Attribute add_attribute(std::string_view name, AttributeType type);
    /// Declares an action that rules can ask the caller to perform, with `arity` arguments.
    RuleActionKey add_action(std::string_view name, std::size_t arity);
    /// Returns the word's key, and adds the word if it is new.
    Word word(std::string_view name);
    /// Adds a word to those allowed as the attribute's value. Throws std::invalid_argument if the
    /// attribute is not from this lexicon.
    Word allow(Attribute attribute, std::string_view name);

    /// Whether the attribute is from this lexicon.
    bool has(Attribute key) const { return static_cast<std::size_t>(key) < attributes_.size(); }
    std::optional<Word> find_word(std::string_view name) const;
    std::span<const std::string> attributes() const { return attributes_; }
    std::span<const std::string> actions() const { return actions_; }
    const std::string& name(Attribute key) const {
        return attributes_[static_cast<std::size_t>(key)];
    }
    const std::string& name(Word key) const { return words_[static_cast<std::size_t>(key)]; }
    const AttributeType& attribute_type(Attribute key) const {
        return attribute_types_[static_cast<std::size_t>(key)];
    }
    std::size_t arity(RuleActionKey key) const { return arities_[static_cast<std::size_t>(key)]; }

    /// A callback that returns the name of an entity (a Thing), given its id.
    using Namer = std::function<std::string(std::uint32_t)>;
    /// A word or an attribute that is not from this lexicon is shown by number, as in "#7".
    std::string describe(Value value, const Namer& name_of) const;
    /// Returns text such as "Kite health 12".
    std::string describe(const Triple& fact, const Namer& name_of) const;

private:
    std::vector<std::string> attributes_;
    std::vector<AttributeType> attribute_types_;
    std::vector<std::string> words_;
    std::vector<std::string> actions_;
    std::vector<std::size_t> arities_;
};

}  // namespace toroids::ai

#include "toroids/ai/knowledge/blackboard.hpp"

#include <algorithm>
#include <stdexcept>

#include "../core/definition_check.hpp"
#include "toroids/ai/core/names.hpp"

namespace toroids::ai {

template <class Key>
Key Schema::add(std::string_view name, std::size_t capacity) {
    if (name.empty()) throw std::invalid_argument("a fact needs a name");
    if (find(name)) throw std::invalid_argument("fact '" + std::string(name) + "' exists already");
    const auto used = static_cast<std::size_t>(
        std::ranges::count_if(keys_, [](FactKey key) { return std::holds_alternative<Key>(key); }));
    if (used == capacity) {
        throw std::invalid_argument("no room for fact '" + std::string(name) +
                                    "': a blackboard holds " + std::to_string(capacity) +
                                    " of its type");
    }
    names_.emplace_back(name);
    keys_.emplace_back(static_cast<Key>(used));
    return static_cast<Key>(used);
}

FlagKey Schema::add_flag(std::string_view name) {
    return add<FlagKey>(name, Blackboard::max_flags);
}

NumberKey Schema::add_number(std::string_view name, const NumberRange& range) {
    DefinitionCheck("fact", name, ranges_.size()).range(range);
    const auto key = add<NumberKey>(name, Blackboard::max_numbers);
    ranges_.push_back(range);
    return key;
}

void Schema::rename(FactKey key, std::string new_name) {
    if (!has(key))
        throw std::invalid_argument("there is no such fact to rename '" + new_name + "'");
    names_.at(static_cast<std::size_t>(std::ranges::find(keys_, key) - keys_.begin())) =
        std::move(new_name);
}

bool Schema::has(FactKey key) const { return std::ranges::find(keys_, key) != keys_.end(); }

std::optional<FactKey> Schema::find(std::string_view name) const {
    const auto index = find_name(names_, name);
    return index ? std::optional(keys_[*index]) : std::nullopt;
}

const std::string& Schema::name(FactKey key) const {
    return names_.at(static_cast<std::size_t>(std::ranges::find(keys_, key) - keys_.begin()));
}

}  // namespace toroids::ai

// Small helpers for writing planning domains in tests.
#pragma once

#include <initializer_list>
#include <stdexcept>
#include <string>

#include "toroids/ai/knowledge/condition.hpp"
#include "toroids/ai/knowledge/literals.hpp"

namespace toroids::ai::testing {

inline FlagKey flag(std::size_t index) { return static_cast<FlagKey>(index); }

inline FactSet facts_at(std::initializer_list<std::size_t> indices) {
    FactSet set;
    for (const std::size_t index : indices) set.set(flag(index), true);
    return set;
}

/// The message of the std::invalid_argument that `build` throws, or "accepted" if it throws none.
template <class Build>
std::string refusal(Build build) {
    try {
        build();
    } catch (const std::invalid_argument& error) {
        return error.what();
    }
    return "accepted";
}

/// Flags by name, and one agent's values for them.
struct NamedFactsFixture {
    Schema schema;
    Blackboard board;

    NamedFactsFixture(std::initializer_list<std::string_view> names) {
        for (const std::string_view name : names) schema.add_flag(name);
    }

    void set(std::string_view name, bool value = true) {
        board.set(std::get<FlagKey>(schema.find(name).value()), value);
    }
    /// Empty text gives a condition that always holds.
    Condition when(std::string_view text) const {
        return text.empty() ? Condition() : Condition(text, schema);
    }
    Literals literals(std::string_view text) const {
        return text.empty() ? Literals{} : compile_literals(text, schema);
    }
};

}  // namespace toroids::ai::testing

// The checks that behaviour trees, task networks and GOAP domains share. Each failure throws
// std::invalid_argument, with a message that begins with the part at fault: "task 'flee': ...".
#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "../core/definition_check.hpp"
#include "toroids/ai/knowledge/condition.hpp"
#include "toroids/ai/knowledge/effects.hpp"

namespace toroids::ai {

/// Returns "task 'flee'", or "task 3" for a part that has no name.
std::string part_title(std::string_view kind, std::string_view name, std::size_t index);

/// Throws std::invalid_argument.
[[noreturn]] void refuse_part(const std::string& title, std::string_view cause);

/// Calls `compile`, and puts the title and the text in front of any ConditionError's message.
template <class Compile>
void compile_for_part(const std::string& title, std::string_view text, Compile compile) {
    try {
        compile();
    } catch (const ConditionError& error) {
        refuse_part(title, "in \"" + std::string(text) + "\", " + error.what());
    }
}

/// Makes `condition` also require `text`.
void add_part_condition(const std::string& title, Condition& condition, std::string_view text,
                        const Schema& schema);

/// Checks the conditions, literals and effects of a definition's parts against its schema.
class PartChecker {
public:
    explicit PartChecker(const Schema& schema);

    /// Names the part that the next checks are about, and returns the general checks of that part.
    DefinitionCheck begin(std::string title);

    void check_condition(const Condition& condition) const;
    void check_literals(std::string_view what, Literals literals) const;
    void check_effects(const Effects& effects) const;

private:
    const Schema& schema_;
    std::vector<FactKey> unknown_facts_;  // The keys of a blackboard that the schema does not use.
    FactSet unknown_flags_;
    std::string title_;
};

}  // namespace toroids::ai

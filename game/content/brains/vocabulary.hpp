// The names of the facts, events and actions that brain, squad and bark files may use. The brains
// layer implements them, and passes this vocabulary to the loader.
#pragma once

#include "content/definition_table.hpp"
#include "toroids/ai/knowledge/blackboard.hpp"
#include "toroids/ai/rules/lexicon.hpp"

namespace toroids {

/// Returns the range of a squad's `strength`, where `full` is the value for a complete squad. Ships
/// that join can raise it further; the maximum is assumed to be ten times `full`.
constexpr ai::NumberRange strength_range(float full) { return {0, 10 * full, full}; }

/// The most states on the stack of a ship's or a squad's state machine.
inline constexpr std::size_t state_stack_limit = 4;

enum class ActionId : std::uint16_t {};

/// The parameters that a state can pass to its action.
struct ActionSettings {
    float speed = 1;      ///< a fraction of top speed
    float range = 300;    ///< the distance to keep from the target
    float lookahead = 1;  ///< seconds
    int budget = 2400;    ///< flight model steps that may be simulated per tick
    bool clockwise = true;
    Angle course;
    bool fire = false;  ///< whether ships may fire while they move
};

/// An action with the settings that one state or script step gives it.
struct ConfiguredAction {
    ActionId action{};
    ActionSettings settings;
};

struct BrainVocabulary {
    struct AllowedActionSettings {
        std::vector<std::string_view> settings;  ///< the ActionSettings keys that the action uses
    };

    ai::Schema facts;
    std::vector<std::string> events;
    DefinitionTable<ActionId, AllowedActionSettings> actions;
};

/// Adds an action to the vocabulary for each row of `table`. A row has `name` and `settings`.
void declare_action_rows(const auto& table, BrainVocabulary& vocabulary) {
    for (const auto& row : table)
        vocabulary.actions.put(row.name, {{row.settings.begin(), row.settings.end()}});
}

struct BarkVocabulary {
    ai::Lexicon lexicon;
    std::vector<std::string> built_in_concepts;    ///< the concepts that the game itself raises
    std::vector<ai::Attribute> placeholder_facts;  ///< facts that a line can use as placeholders
    std::vector<ai::Attribute> answerer_facts;     ///< facts that name a ship that can reply
    std::vector<ai::Attribute> ship_type_facts;    ///< facts whose value can be a ship type
};

struct ContentVocabulary {
    BrainVocabulary ships;
    BrainVocabulary squads;
    BrainVocabulary leaders;  ///< the squad facts, with the orders that a playbook can give
    ai::Lexicon rulebooks;
    BarkVocabulary barks;
};

}  // namespace toroids

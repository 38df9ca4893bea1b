// The names that brain and squad files may use. The brains layer, which gives them meaning,
// supplies them.
#pragma once

#include "content/definition_table.hpp"
#include "toroids/ai/knowledge/blackboard.hpp"
#include "toroids/ai/rules/lexicon.hpp"

namespace toroids {

/// The range of a squad's `strength`, where `full` is a whole squad's. Ships that join can take it
/// past that; ten times is taken to be the most.
constexpr ai::NumberRange strength_range(float full) { return {0, 10 * full, full}; }

enum class ActionId : std::uint16_t {};

/// What a state may say about how its action is done.
struct ActionSettings {
    float speed = 1;      ///< a share of top speed
    float range = 300;    ///< to keep from the target
    float lookahead = 1;  ///< seconds
    int budget = 2400;    ///< steps of the flight model, for each tick
    bool clockwise = true;
    Angle course;
    bool fire = false;  ///< whether ships that are on the move may
};

/// An action, as one state or one step of a script does it.
struct ActionCall {
    ActionId action{};
    ActionSettings settings;
};

struct BrainVocabulary {
    struct ActionSignature {
        std::vector<std::string_view> settings;  ///< the keys of ActionSettings that it heeds
    };

    ai::Schema facts;
    std::vector<std::string> events;
    DefinitionTable<ActionId, ActionSignature> actions;
};

/// For a table whose rows have a `name` and `settings`.
void declare_each(const auto& table, BrainVocabulary& words) {
    for (const auto& row : table)
        words.actions.put(row.name, {{row.settings.begin(), row.settings.end()}});
}

struct BarkVocabulary {
    ai::Lexicon lexicon;
    std::vector<std::string> occasions;  ///< the concepts that the game itself raises
    // Which of the facts...
    std::vector<ai::Attribute> speakable;        ///< ...can be placeholders
    std::vector<ai::Attribute> answerers;        ///< ...name a ship that can reply
    std::vector<ai::Attribute> name_ship_types;  ///< ...can have a type of ship as their value
};

struct ContentVocabulary {
    BrainVocabulary ships;
    BrainVocabulary squads;
    BrainVocabulary leaders;  ///< the squads' facts, with the orders that a playbook can give
    ai::Lexicon rulebooks;
    BarkVocabulary barks;
};

}  // namespace toroids

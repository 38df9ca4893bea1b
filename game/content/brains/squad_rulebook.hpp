// A squad's production rules, from assets/rulebooks/: who covers whom, who carries the relay, and
// when to call for help. The rule engine runs alongside the squad's state machine and its leader's
// HTN planner.
#pragma once

#include "content/toml/toml_node.hpp"
#include "toroids/ai/barks/channel.hpp"
#include "toroids/ai/rules/engine.hpp"

namespace toroids {

enum class RulebookId : std::uint16_t {};

/// The bark that is requested when a rule fires.
struct BarkOnRuleFiring {
    ai::ConceptKey topic{};
    ai::Variable speaker{};
    std::optional<ai::Variable> other;
};

struct SquadRulebook {
    ai::Lexicon lexicon;  ///< the facts that the game senses, followed by the file's own
    std::shared_ptr<const ai::RuleSet> rules;
    ai::ConflictResolution policy = ai::ConflictResolution::Priority;
    std::vector<std::optional<BarkOnRuleFiring>> barks;  ///< indexed by rule
    std::vector<SourceLocation> locations;               ///< indexed by rule
};

struct Assets;
SquadRulebook read_rulebook(const TomlNode& root, const Assets& assets, const ai::Lexicon& sensed);

}  // namespace toroids

// A squad's standing rules, from assets/rulebooks/: who covers whom, who carries the relay, and
// when to call for help. They run beside its state machine and its leader's plays.
#pragma once

#include "content/toml/toml_node.hpp"
#include "toroids/ai/barks/channel.hpp"
#include "toroids/ai/rules/engine.hpp"

namespace toroids {

enum class RulebookId : std::uint16_t {};

/// What is said when a rule fires.
struct RuleBark {
    ai::ConceptKey topic{};
    ai::Variable speaker{};
    std::optional<ai::Variable> other;
};

struct SquadRulebook {
    ai::Lexicon lexicon;  ///< the facts that the game senses, and after them the file's own
    std::shared_ptr<const ai::RuleSet> rules;
    ai::ConflictResolution policy = ai::ConflictResolution::Priority;
    std::vector<std::optional<RuleBark>> remarks;  ///< by rule
    std::vector<SourceLocation> places;            ///< likewise
};

struct Assets;
SquadRulebook read_rulebook(const TomlNode& root, const Assets& assets, const ai::Lexicon& sensed);

}  // namespace toroids

// What a planning ship can do and wants: some of the actions in assets/actions.toml, and its goals.
#pragma once

#include "content/brains/behaviour_def.hpp"
#include "content/brains/planning_facts.hpp"
#include "toroids/ai/planning/agenda.hpp"

namespace toroids {

/// A mind keeps the price of each action as it was when it last planned.
inline constexpr std::size_t max_repertoire = 48;

/// What an action means in the real world, as against the planned one.
struct GoapActionDef {
    BehaviourDef conduct;
    ai::Condition when;  ///< for it to be in a plan at all
    EndConditions endings;
    Ticks cooldown;  ///< from when it begins until it may be in a plan again
};

struct GoapDef {
    PlanningFacts terms;
    ai::GoapDomain agenda;
    std::vector<GoapActionDef>
        operations;  ///< one for each of the agenda's actions, or none at all

    const GoapActionDef& operation(ai::ActionKey key) const { return operations[index_of(key)]; }
};

/// assets/actions.toml. It has no goals.
GoapDef read_shared_actions(const TomlNode& root, const Assets& assets,
                            const BrainVocabulary& words);

/// A brain's `[planner]`, `[[goal]]`, and any facts and actions of its own.
GoapDef read_repertoire(TableReader& file, const Assets& assets, const BrainVocabulary& words);

/// For `toroids plan`: either of those, or a file of bare actions whose facts are whatever they
/// name.
GoapDef read_domain(const TomlNode& root, const Assets& assets, const BrainVocabulary& words);

}  // namespace toroids

// Goal-oriented action planning (GOAP) data for one brain: its goals, and its actions with their
// preconditions, effects and costs. The actions are the brain's own, or come from
// assets/actions.toml.
#pragma once

#include "content/brains/behaviour_def.hpp"
#include "content/brains/planning_facts.hpp"
#include "toroids/ai/planning/agenda.hpp"

namespace toroids {

/// How a GOAP action is executed in the game. The planner's model of it is an ai::PlanAction.
struct GoapActionDef {
    BehaviourDef behaviour;
    ai::Condition when;  ///< context precondition: must hold for the action to be planned
    PlanStepEndConditions end_conditions;
    Ticks cooldown;  ///< from the action's start until it can be planned again
};

struct GoapDef {
    PlanningFacts planning_facts;
    ai::GoapDomain domain;
    std::vector<GoapActionDef> action_defs;  ///< parallel to `domain.actions()`, or empty

    const GoapActionDef& action_def(ai::ActionKey key) const { return action_defs[index_of(key)]; }
};

/// Reads assets/actions.toml, which has actions but no goals.
GoapDef read_shared_actions(const TomlNode& root, const Assets& assets,
                            const BrainVocabulary& vocabulary);

/// Reads a brain's `[planner]` and `[[goal]]`, and any facts and actions of its own.
GoapDef read_goap_def(TableReader& file, const Assets& assets, const BrainVocabulary& vocabulary);

/// For `toroids plan`: reads a brain, a ship, a file of shared actions, or a file of bare actions
/// whose facts are declared by being used.
GoapDef read_domain(const TomlNode& root, const Assets& assets, const BrainVocabulary& vocabulary);

}  // namespace toroids

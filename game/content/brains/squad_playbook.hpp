// A squad leader's playbook, from assets/playbooks/: a hierarchical task network (HTN). Compound
// tasks decompose into primitive tasks, which here are orders to the squad.
#pragma once

#include "content/brains/behaviour_def.hpp"
#include "content/brains/planning_facts.hpp"
#include "toroids/ai/barks/channel.hpp"
#include "toroids/ai/planning/htn.hpp"

namespace toroids {

enum class PlaybookId : std::uint16_t {};

/// How a primitive task is executed in the game.
struct SquadTaskDef {
    ConfiguredAction action_call;
    PlanStepEndConditions end_conditions;
    bool takes_token = false;  ///< takes one attack token for the whole squad
    bool breakable = false;    ///< destroying a member during this task earns a bonus
    std::optional<SoundId> sound;
    std::optional<ai::ConceptKey> bark;  ///< the ships act once this has been said
    IntentPhrase intent;                 ///< the only field that a compound task uses
};

struct SquadPlaybook {
    PlanningFacts planning_facts;
    ai::TaskNetwork network;
    std::vector<SquadTaskDef> task_defs;  ///< indexed by TaskKey

    const SquadTaskDef& task_def(ai::TaskKey key) const { return task_defs[index_of(key)]; }
};

SquadPlaybook read_playbook(const TomlNode& root, const Assets& assets,
                            const BrainVocabulary& vocabulary);

}  // namespace toroids

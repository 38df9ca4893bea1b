// A squad leader's plays, from assets/playbooks/: a hierarchical task network, whose primitive
// tasks are orders to the squad.
#pragma once

#include "content/brains/behaviour_def.hpp"
#include "content/brains/planning_facts.hpp"
#include "toroids/ai/barks/channel.hpp"
#include "toroids/ai/planning/htn.hpp"

namespace toroids {

enum class PlaybookId : std::uint16_t {};

/// What a primitive task does in the real world.
struct SquadTaskDef {
    ActionCall task;
    EndConditions endings;
    bool takes_token = false;  ///< one for the whole squad
    bool breakable = false;    ///< destroying a ship now earns a bonus
    std::optional<SoundId> sound;
    std::optional<ai::ConceptKey> bark;  ///< its ships act on it once this has been said
};

struct SquadPlaybook {
    PlanningFacts terms;
    ai::TaskNetwork network;
    std::vector<SquadTaskDef> plays;  ///< by task; a compound task's is not used

    const SquadTaskDef& play(ai::TaskKey key) const { return plays[index_of(key)]; }
};

SquadPlaybook read_playbook(const TomlNode& root, const Assets& assets,
                            const BrainVocabulary& words);

}  // namespace toroids

// The ways in which a brain can deliberate, over and above its state machine: by planning
// (goap_def.hpp), by a behaviour tree, or by utility.
#pragma once

#include <memory>
#include <variant>

#include "content/brains/goap_def.hpp"
#include "toroids/ai/decide/behaviour_tree.hpp"
#include "toroids/ai/decide/utility.hpp"

namespace toroids {

struct TreeDef {
    ai::BehaviourTree tree;
    std::vector<BehaviourDef> conducts;  ///< by branch
};

struct UtilityDef {
    ai::UtilitySelector menu;
    std::vector<BehaviourDef> conducts;  ///< by option
};

using DecisionMakerDef = std::variant<GoapDef, TreeDef, UtilityDef>;

/// From a brain's `[planner]`, `[[branch]]` or `[[option]]`. Null if it has none of them.
std::shared_ptr<const DecisionMakerDef> read_decider(TableReader& file, const Assets& assets,
                                                     const BrainVocabulary& words);

/// How many actions, branches or options it has.
std::size_t count_of(const DecisionMakerDef& decider);

/// The name and conduct of an action, a branch or an option, by its index.
const std::string& name_of(const DecisionMakerDef& decider, std::size_t index);
const BehaviourDef& conduct_of(const DecisionMakerDef& decider, std::size_t index);

}  // namespace toroids

// The decision makers that a brain can run on top of its state machine: a GOAP planner
// (goap_def.hpp), a behaviour tree, or a utility selector.
#pragma once

#include <memory>
#include <variant>

#include "content/brains/goap_def.hpp"
#include "toroids/ai/decide/behaviour_tree.hpp"
#include "toroids/ai/decide/utility.hpp"

namespace toroids {

struct BehaviourTreeDef {
    ai::BehaviourTree tree;
    std::vector<BehaviourDef> behaviours;  ///< indexed by BehaviourNodeKey
};

struct UtilityDef {
    ai::UtilitySelector selector;
    std::vector<BehaviourDef> behaviours;  ///< indexed by OptionKey
};

using DecisionMakerDef = std::variant<GoapDef, BehaviourTreeDef, UtilityDef>;

/// Reads a brain's `[planner]`, `[[branch]]` or `[[option]]`. Returns null if it has none of them.
std::shared_ptr<const DecisionMakerDef> read_decision_maker(TableReader& file, const Assets& assets,
                                                            const BrainVocabulary& vocabulary);

/// Returns the number of GOAP actions, tree nodes or utility options.
std::size_t behaviour_count(const DecisionMakerDef& decision_maker);

/// These return the name and the behaviour of the GOAP action, tree node or utility option at
/// `index`.
const std::string& name_of(const DecisionMakerDef& decision_maker, std::size_t index);
const BehaviourDef& behaviour_at(const DecisionMakerDef& decision_maker, std::size_t index);

}  // namespace toroids

// The ways in which a brain can deliberate, over and above its state machine: by planning
// (repertoire.hpp), by a behaviour tree, or by utility.
#pragma once

#include <memory>
#include <variant>

#include "content/repertoire.hpp"
#include "toroids/ai/decide/behaviour_tree.hpp"
#include "toroids/ai/decide/utility.hpp"

namespace toroids {

struct Routine {
    ai::BehaviourTree tree;
    std::vector<Conduct> conducts;  ///< by branch
};

struct Appetites {
    ai::Menu menu;
    std::vector<Conduct> conducts;  ///< by option
};

using Decider = std::variant<Repertoire, Routine, Appetites>;

/// From a brain's `[planner]`, `[[branch]]` or `[[option]]`. Null if it has none of them.
std::shared_ptr<const Decider> read_decider(Table& file, const Assets& assets, const Words& words);

/// How many actions, branches or options it has.
std::size_t count_of(const Decider& decider);

/// The name and conduct of an action, a branch or an option, by its index.
const std::string& name_of(const Decider& decider, std::size_t index);
const Conduct& conduct_of(const Decider& decider, std::size_t index);

}  // namespace toroids

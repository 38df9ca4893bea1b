// What a planning ship can do and wants: some of the actions in assets/actions.toml, and its goals.
#pragma once

#include "content/conduct.hpp"
#include "content/terms.hpp"
#include "toroids/ai/planning/agenda.hpp"

namespace toroids {

/// A mind keeps the price of each action as it was when it last planned.
inline constexpr std::size_t max_repertoire = 48;

/// What an action means in the real world, as against the planned one.
struct Operation {
    Conduct conduct;
    ai::Condition when;  ///< for it to be in a plan at all
    Endings endings;
    Ticks cooldown;  ///< from when it begins until it may be in a plan again
};

struct Repertoire {
    Terms terms;
    ai::Agenda agenda;
    std::vector<Operation> operations;  ///< one for each of the agenda's actions, or none at all

    const Operation& operation(ai::ActionKey key) const { return operations[index_of(key)]; }
};

/// assets/actions.toml. It has no goals.
Repertoire read_shared_actions(const Node& root, const Assets& assets, const Words& words);

/// A brain's `[planner]`, `[[goal]]`, and any facts and actions of its own.
Repertoire read_repertoire(Table& file, const Assets& assets, const Words& words);

/// For `toroids plan`: either of those, or a file of bare actions whose facts are whatever they
/// name.
Repertoire read_domain(const Node& root, const Assets& assets, const Words& words);

}  // namespace toroids

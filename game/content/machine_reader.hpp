// Reads what ships, squads and levels have in common: state machines, conditions and scripts.
#pragma once

#include <memory>

#include "content/table.hpp"
#include "content/vocabulary.hpp"
#include "toroids/ai/fsm/machine.hpp"
#include "toroids/ai/staging/script.hpp"

namespace toroids {

/// Reads a file's `[global]` and `[[state]]`. `read_state` is called for each state, and takes the
/// keys that say what it does.
std::shared_ptr<const ai::Machine> read_machine(
    Table& file, const Words& words, const std::function<void(Table&, ai::StateId)>& read_state);

/// The table's `action`, if it has one, with that action's settings.
std::optional<Task> read_task(Table& table, const Words& words);

ai::Condition read_condition(const Node& node, const ai::Schema& facts);

inline constexpr std::size_t max_steps = 200;

/// A list of steps. `read_action(Table&)` gives a step's action, if it has one.
template <class Action, class ReadAction>
ai::Script<Action> read_script(const Node& list, const ai::Schema& facts, ReadAction read_action) {
    ai::Script<Action> script;
    for (const Node& node : list.list(max_steps)) {
        if (node.entries().empty()) node.fail("this step does nothing; take it out");
        Table::open(node, [&](Table& table) {
            auto& step = script.steps.emplace_back();
            step.action = read_action(table);
            table.read("wait", step.wait, {0, 3600});
            if (const Node* until = table.find("until")) step.until = read_condition(*until, facts);
        });
    }
    if (script.steps.empty()) list.fail("'" + list.key + "' has no steps; add one");
    return script;
}

}  // namespace toroids

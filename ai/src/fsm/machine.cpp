#include "toroids/ai/fsm/machine.hpp"

#include <algorithm>
#include <cmath>
#include <stdexcept>
#include <utility>

#include "toroids/ai/core/names.hpp"

namespace toroids::ai {
namespace {

void require(bool condition, const std::string& message) {
    if (!condition) throw std::invalid_argument(message);
}

}  // namespace

std::string Machine::path_name(StateId state) const {
    std::string text;
    for (const StateId part : path(state)) {
        if (!text.empty()) text += '/';
        text += name(part);
    }
    return text;
}

std::optional<StateId> Machine::find(std::string_view name) const {
    for (std::size_t i = 0; i < nodes_.size(); ++i) {
        if (same_name(nodes_[i].name, name)) return static_cast<StateId>(i);
    }
    return std::nullopt;
}

bool Machine::is_within(StateId inner, StateId outer) const {
    const std::size_t depth = path(outer).size();
    return depth == 0 || (depth <= path(inner).size() && path(inner)[depth - 1] == outer);
}

std::vector<StateId> unreachable_states(const Machine& machine) {
    std::vector<bool> is_entered(machine.state_count() + 1);
    std::vector<bool> is_reached(is_entered.size());
    std::vector<StateId> open{StateId::Global};
    const auto enter = [&](std::span<const WeightedState> choices) {
        for (const WeightedState& choice : choices) {
            const auto index = static_cast<std::size_t>(choice.state);
            if (!is_entered[index]) open.push_back(choice.state);
            is_entered[index] = true;
        }
    };
    while (!open.empty()) {
        const StateId state = open.back();
        open.pop_back();
        // Entering a child directly makes its ancestors active, but skips their initial substates.
        for (const StateId active : machine.path(state))
            is_reached[static_cast<std::size_t>(active)] = true;
        enter(machine.starts(state));
        for (const TransitionId id : machine.table(state)) enter(machine.transition(id).to);
    }
    std::vector<StateId> unreachable;
    for (std::size_t i = 1; i < is_reached.size(); ++i) {
        if (!is_reached[i]) unreachable.push_back(static_cast<StateId>(i));
    }
    return unreachable;
}

void MachineBuilder::require_known(StateId state) const {
    require(static_cast<std::size_t>(state) < machine_.nodes_.size(),
            "there is no state " + std::to_string(static_cast<std::size_t>(state)) +
                " in this machine");
}

void MachineBuilder::require_valid_targets(std::span<const WeightedState> choices) const {
    require(!choices.empty(), "no state is named; name at least one");
    float total = 0;
    for (const WeightedState& choice : choices) {
        require_known(choice.state);
        require(choice.state != StateId::Global,
                "the global state cannot be entered; name another");
        require(choice.weight > 0,
                "the weight of '" + machine_.name(choice.state) + "' must be above zero");
        total += choice.weight;
        require(std::isfinite(total),
                "the weight of '" + machine_.name(choice.state) + "' is too large");
    }
}

StateId MachineBuilder::state(std::string_view name, StateId parent) {
    require_known(parent);
    require(!name.empty(), "a state needs a name");
    require(!machine_.find(name),
            "there is already a state '" + std::string(name) + "'; rename one");
    require(machine_.nodes_.size() <= max_states,
            "a machine has at most " + std::to_string(max_states) + " states");
    std::vector<StateId> path = machine_.node(parent).path;
    require(path.size() < max_state_depth,
            "states nest at most " + std::to_string(max_state_depth) + " deep");

    const auto id = static_cast<StateId>(machine_.nodes_.size());
    path.push_back(id);
    machine_.nodes_.push_back({.name = std::string(name), .path = std::move(path)});
    if (machine_.starts(parent).empty()) start(parent, {{id}});
    return id;
}

void MachineBuilder::start(StateId parent, std::vector<WeightedState> children) {
    require_known(parent);
    require_valid_targets(children);
    for (const WeightedState& child : children) {
        require(machine_.is_within(child.state, parent) && child.state != parent,
                "'" + machine_.name(child.state) + "' is not inside '" + machine_.name(parent) +
                    "'; start in one of its children");
    }
    machine_.nodes_[static_cast<std::size_t>(parent)].starts = std::move(children);
}

TransitionId MachineBuilder::transition(Transition transition) {
    require_known(transition.from);
    require(machine_.transitions_.size() < max_transitions,
            "a machine has at most " + std::to_string(max_transitions) + " transitions");
    require(!transition.on || static_cast<std::size_t>(*transition.on) < max_events,
            "events are numbered 0 to " + std::to_string(max_events - 1));
    require(transition.after >= Ticks{},
            "a transition from '" + machine_.name(transition.from) + "' has a negative delay");
    if (transition.move == Move::Go || transition.move == Move::Push) {
        require_valid_targets(transition.to);
    } else {
        require(transition.to.empty(), "popping and going back take no target");
    }
    machine_.transitions_.push_back(std::move(transition));
    return static_cast<TransitionId>(machine_.transitions_.size() - 1);
}

void MachineBuilder::limit_stack(std::size_t limit) {
    require(limit > 0, "a machine's stack must hold at least one state");
    machine_.stack_limit_ = limit;
}

Machine MachineBuilder::build() const {
    require(machine_.nodes_.size() > 1, "a machine needs at least one state");
    Machine machine = machine_;
    for (std::size_t i = 0; i < machine.transitions_.size(); ++i) {
        const auto from = static_cast<std::size_t>(machine.transitions_[i].from);
        machine.nodes_[from].table.push_back(static_cast<TransitionId>(i));
    }
    // A parent is added before its children, so its table is complete when they inherit it.
    for (Machine::StateNode& node : std::span(machine.nodes_).subspan(1)) {
        const std::size_t depth = node.path.size();
        const auto inherited = machine.table(depth > 1 ? node.path[depth - 2] : StateId::Global);
        node.table.insert(node.table.begin(), inherited.begin(), inherited.end());
    }
    return machine;
}

}  // namespace toroids::ai

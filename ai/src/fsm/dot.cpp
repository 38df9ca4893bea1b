#include "toroids/ai/fsm/dot.hpp"

#include <algorithm>
#include <cmath>
#include <vector>

#include "../debug/dot_writer.hpp"

namespace toroids::ai {
namespace {

// A state's node has the state's own number. For a parent, that node is its start dot, and an arrow
// to or from the parent is attached to the dot and clipped at the border of the parent's cluster.
class StatechartWriter {
public:
    StatechartWriter(const Machine& machine, const MachineRun& run,
                     std::span<const std::string> event_names)
        : machine_(machine),
          run_(run),
          event_names_(event_names),
          contents_(machine.state_count() + 1) {
        for (std::size_t i = 1; i < contents_.size(); ++i) {
            const auto state = static_cast<StateId>(i);
            contents_[number(parent_of(state))].children.push_back(state);
        }
        for (std::size_t i = 0; i < machine.transition_count(); ++i) {
            const auto id = static_cast<TransitionId>(i);
            const Transition& transition = machine.transition(id);
            if (transition.to.empty())
                contents_[number(parent_of(transition.from))].returns.push_back(id);
            contents_[number(transition.from)].has_any_state_node |=
                transition.from == StateId::Global ||
                std::ranges::any_of(transition.to, [&](WeightedState target) {
                    return stays_inside(transition.from, target.state);
                });
        }
    }

    std::string write() {
        write_inside(StateId::Global);
        for (std::size_t i = 0; i < contents_.size(); ++i) write_starts(static_cast<StateId>(i));
        for (std::size_t i = 0; i < machine_.transition_count(); ++i)
            write_transition(static_cast<TransitionId>(i));
        return dot_.finish();
    }

private:
    struct ClusterContents {
        std::vector<StateId> children;
        std::vector<TransitionId> returns;  // The Pops and Backs of the children.
        // The tail of the arrows that cannot start at the cluster's border, as they end inside it.
        bool has_any_state_node = false;
    };

    static std::size_t number(StateId state) { return static_cast<std::size_t>(state); }
    std::size_t any_state_node(StateId parent) const { return contents_.size() + number(parent); }
    std::size_t return_node(TransitionId id) const {
        return 2 * contents_.size() + static_cast<std::size_t>(id);
    }

    StateId parent_of(StateId state) const {
        const auto path = machine_.path(state);
        return path.size() > 1 ? path[path.size() - 2] : StateId::Global;
    }
    bool is_parent(StateId state) const { return !machine_.starts(state).empty(); }
    bool stays_inside(StateId from, StateId to) const {
        return is_parent(from) && machine_.is_within(to, from);
    }
    // The cluster that clips `state`'s end of an arrow to or from `opposite`. Empty if none does.
    std::string border(StateId state, StateId opposite) const {
        const bool is_clipped = is_parent(state) && !stays_inside(state, opposite);
        return is_clipped ? DotWriter::cluster_name(number(state)) : "";
    }

    std::string_view colour_of(StateId state) const {
        if (machine_.is_within(run_.leaf(), state)) return dot_active_colour;
        const bool is_suspended = std::ranges::any_of(
            run_.stack, [&](const auto& frame) { return machine_.is_within(frame.leaf, state); });
        return is_suspended ? dot_inactive_colour : "white";
    }

    void write_inside(StateId parent) {
        const ClusterContents& contents = contents_[number(parent)];
        dot_.node(number(parent), "",
                  {{"shape", "point"}, {"width", "0.12"}, {"fillcolor", "black"}});
        if (contents.has_any_state_node)
            dot_.node(any_state_node(parent), "any state", {{"style", "dotted,rounded"}});
        for (const StateId child : contents.children) {
            const DotAttributes look{{"style", "filled,rounded"}, {"fillcolor", colour_of(child)}};
            if (is_parent(child)) {
                dot_.begin_cluster(number(child), machine_.name(child), look);
                write_inside(child);
                dot_.end_cluster();
            } else {
                dot_.node(number(child), machine_.name(child), look);
            }
        }
        for (const TransitionId id : contents.returns) {
            dot_.node(return_node(id), machine_.transition(id).move == Move::Pop ? "pop" : "back",
                      {{"shape", "circle"}, {"margin", "0"}});
        }
    }

    void write_starts(StateId parent) {
        const auto starts = machine_.starts(parent);
        for (const WeightedState& start : starts) {
            dot_.edge(
                number(parent), number(start.state),
                {{"label", chance_of(start, starts)}, {"lhead", border(start.state, parent)}});
        }
    }

    void write_transition(TransitionId id) {
        const Transition& transition = machine_.transition(id);
        const StateId from = transition.from;
        const bool is_stacked = transition.move == Move::Push || transition.move == Move::Pop;
        const std::string_view style = is_stacked ? "dashed" : "";
        if (transition.to.empty()) {
            dot_.edge(from == StateId::Global ? any_state_node(from) : number(from),
                      return_node(id),
                      {{"label", label_of(transition, "")},
                       {"style", style},
                       {"ltail", border(from, StateId::Global)}});
        }
        for (const WeightedState& target : transition.to) {
            dot_.edge(stays_inside(from, target.state) ? any_state_node(from) : number(from),
                      number(target.state),
                      {{"label", label_of(transition, chance_of(target, transition.to))},
                       {"style", style},
                       {"ltail", border(from, target.state)},
                       {"lhead", border(target.state, from)}});
        }
    }

    static std::string chance_of(WeightedState choice, std::span<const WeightedState> choices) {
        if (choices.size() == 1) return "";
        float total = 0;
        for (const WeightedState& each : choices) total += each.weight;
        return std::to_string(std::llround(choice.weight / total * 100)) + '%';
    }

    std::string label_of(const Transition& transition, const std::string& chance) const {
        std::string label;
        const auto add_line = [&](const std::string& line) {
            label.append(label.empty() ? "" : "\n").append(line);
        };
        if (transition.move == Move::Push) add_line("push");
        if (transition.on) {
            const auto event = static_cast<std::size_t>(*transition.on);
            add_line(event < event_names_.size() ? "on " + event_names_[event]
                                                 : "on event " + std::to_string(event));
        }
        if (const int ticks = transition.after.count; ticks > 0)
            add_line("after " + std::to_string(ticks) + (ticks == 1 ? " tick" : " ticks"));
        if (!transition.when.text().empty()) add_line('[' + transition.when.text() + ']');
        if (!chance.empty()) add_line(chance);
        return label;
    }

    const Machine& machine_;
    const MachineRun& run_;
    std::span<const std::string> event_names_;
    std::vector<ClusterContents> contents_;  // By state.
    DotWriter dot_{{"compound", "true"}, {"rankdir", "LR"}};
};

}  // namespace

std::string to_dot(const Machine& machine, const MachineRun& run,
                   std::span<const std::string> event_names) {
    return StatechartWriter(machine, run, event_names).write();
}

}  // namespace toroids::ai

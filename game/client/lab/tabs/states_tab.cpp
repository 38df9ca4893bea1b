// The inspector's States tab: a state machine's graph, current state and outgoing transitions.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include "brains/explain/mind_overlay.hpp"
#include "brains/think.hpp"
#include "client/lab/panels.hpp"

namespace toroids::lab {
namespace {

// Whether the transition leads to a descendant of its source that is already active. The machine
// skips such a transition.
bool targets_active_state(const StateMachineView& view, const ai::Transition& transition) {
    return transition.move == ai::Move::Go &&
           std::ranges::any_of(transition.to, [&](const ai::WeightedState& to) {
               return to.state != transition.from &&
                      view.machine.is_within(to.state, transition.from) &&
                      view.machine.is_within(view.run.leaf(), to.state);
           });
}

// Describes the event, delay and guard that a transition waits for, with the current values of the
// facts that the guard reads.
std::string describe_conditions(const LabPanelContext& panel, const StateMachineView& view,
                                const ai::Transition& transition) {
    std::vector<std::string> conditions;
    if (transition.on) {
        const BrainVocabulary& brain_vocabulary =
            view.ship ? vocabulary().ships : vocabulary().squads;
        conditions.push_back("on " + brain_vocabulary.events.at(index_of(*transition.on)));
    }
    if (const Ticks left = transition.after -
                           ai::time_in_state(view.machine, view.run, transition.from, panel.now());
        left > Ticks{})
        conditions.push_back(fmt::format("after {:.1f} s more", to_seconds(left)));
    if (!transition.when.text().empty())
        conditions.push_back(fmt::format("when {}\nnow: {}", transition.when.text(),
                                         transition.when.evidence(view.facts, view.schema)));
    return conditions.empty() ? "at once" : fmt::format("{}", fmt::join(conditions, ", "));
}

}  // namespace

StateMachineView machine_view_of(const LabPanelContext& panel, const Mind& mind) {
    const BrainDef& brain = panel.assets().brains[mind.brain];
    return {
        *brain.machine,      brain.behaviours.size(),  mind.decision.run, mind.decision.last_change,
        mind.decision.facts, vocabulary().ships.facts, track_of(mind.id), mind.id};
}

StateMachineView machine_view_of(const LabPanelContext& panel, const SquadMind& squad) {
    const SquadDoctrine& doctrine =
        panel.assets().doctrines[panel.match().content->level.squads[squad.def_id].doctrine];
    return {*doctrine.machine, doctrine.behaviours.size(), squad.run,          squad.last_change,
            squad.facts,       vocabulary().squads.facts,  track_of(squad.id), std::nullopt};
}

std::string describe_destination(const ai::Transition& transition, const ai::Machine& machine) {
    static constexpr std::array moves{"", "push ", "pop", "back"};
    std::vector<std::string> names;
    names.reserve(transition.to.size());
    for (const ai::WeightedState& to : transition.to) names.push_back(machine.name(to.state));
    return fmt::format("{}{}", moves.at(index_of(transition.move)), fmt::join(names, " or "));
}

void show_state(const LabPanelContext& panel, const StateMachineView& view) {
    if (view.run.stack.empty()) return;
    const ai::StateChange& change = view.last_change;
    std::string state = view.machine.path_name(view.run.leaf());
    for (std::size_t i = view.run.stack.size() - 1; i-- > 0;)
        state += ", over " + view.machine.path_name(view.run.stack[i].leaf);
    show_heading("State: " + state);
    const std::string from = change.from == ai::StateId::Global
                                 ? "Since"
                                 : "From " + view.machine.path_name(change.from);
    show_text(fmt::format("{} {}: {}", from, time_ago(panel.now(), change.at),
                          reason_for(change, view.machine)));
    if (const std::string facts = evidence(change, view.machine, view.schema); !facts.empty())
        show_text("Then: " + facts, palette::dim_text);
}

void show_transitions(const LabPanelContext& panel, const StateMachineView& view) {
    if (view.run.stack.empty() || view.machine.table(view.run.leaf()).empty()) return;
    show_heading("Ways out, in the order they are tried");
    table("exits", {0.3f, 0.7f}, [&] {
        for (const ai::TransitionId id : view.machine.table(view.run.leaf())) {
            const ai::Transition& transition = view.machine.transition(id);
            if (targets_active_state(view, transition)) continue;
            cell(describe_destination(transition, view.machine),
                 transition.move == ai::Move::Push ? palette::flame : palette::text);
            item_tooltip(transition.why);
            cell(describe_conditions(panel, view, transition), palette::dim_text);
        }
    });
}

void states_tab(LabPanelContext& panel) {
    const SquadMind* const squad = panel.ship() ? nullptr : panel.squad();
    if (squad == nullptr && require_mind(panel) == nullptr) return;
    const StateMachineView view =
        squad ? machine_view_of(panel, *squad) : machine_view_of(panel, *panel.mind());
    if (squad == nullptr && panel.mind()->overrides.holds_state &&
        ImGui::Button("It is held in this state. Let go"))
        panel.edit(edit::ForceState{panel.mind()->id, std::nullopt});
    show_state_graph(panel, view);
    show_text(
        "Left: the way it came. Right: where it can go. Click a state to force it or break on it.",
        palette::dim_text);
    show_state(panel, view);
    show_transitions(panel, view);
}

}  // namespace toroids::lab

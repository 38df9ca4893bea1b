// The inspector's States tab: a state machine's graph, current state and outgoing transitions.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include "brains/explain/mind_overlay.hpp"
#include "brains/think.hpp"
#include "client/lab/panels.hpp"

namespace toroids::lab {
namespace {

Ticks time_in(const PanelContext& s, const MachineView& view, ai::StateId state) {
    if (state == ai::StateId::Global) return s.now() - view.run.started;
    return s.now() - view.run.stack.back().entered.at(view.machine.path(state).size() - 1);
}

// Whether the transition leads to a descendant of its source that is already active. The machine
// skips such a transition.
bool is_idle(const MachineView& view, const ai::Transition& way) {
    return way.move == ai::Move::Go &&
           std::ranges::any_of(way.to, [&](const ai::WeightedState& to) {
               return to.state != way.from && view.machine.is_within(to.state, way.from) &&
                      view.machine.is_within(view.run.leaf(), to.state);
           });
}

// Describes the event, delay and guard that a transition waits for, with the current values of the
// facts that the guard reads.
std::string wait_of(const PanelContext& s, const MachineView& view, const ai::Transition& way) {
    std::vector<std::string> waits;
    if (way.on) {
        const BrainVocabulary& words = view.ship ? vocabulary().ships : vocabulary().squads;
        waits.push_back("on " + words.events.at(index_of(*way.on)));
    }
    if (const Ticks left = way.after - time_in(s, view, way.from); left > Ticks{})
        waits.push_back(fmt::format("after {:.1f} s more", to_seconds(left)));
    if (!way.when.text().empty())
        waits.push_back(fmt::format("when {}\nnow: {}", way.when.text(),
                                    way.when.evidence(view.facts, view.schema)));
    return waits.empty() ? "at once" : fmt::format("{}", fmt::join(waits, ", "));
}

}  // namespace

MachineView machine_of(const PanelContext& s, const Mind& mind) {
    const BrainDef& brain = s.assets().brains[mind.brain];
    return {
        *brain.machine,      brain.behaviours.size(),  mind.decision.run, mind.decision.last_change,
        mind.decision.facts, vocabulary().ships.facts, track_of(mind.id), mind.id};
}

MachineView machine_of(const PanelContext& s, const SquadMind& squad) {
    const SquadDoctrine& doctrine =
        s.assets().doctrines[s.match().content->level.squads[squad.plan].doctrine];
    return {*doctrine.machine, doctrine.behaviours.size(), squad.run,          squad.last_change,
            squad.facts,       vocabulary().squads.facts,  track_of(squad.id), std::nullopt};
}

std::string destination_of(const ai::Transition& way, const ai::Machine& machine) {
    static constexpr std::array moves{"", "push ", "pop", "back"};
    std::vector<std::string> names;
    names.reserve(way.to.size());
    for (const ai::WeightedState& to : way.to) names.push_back(machine.name(to.state));
    return fmt::format("{}{}", moves.at(index_of(way.move)), fmt::join(names, " or "));
}

void show_state(const PanelContext& s, const MachineView& view) {
    if (view.run.stack.empty()) return;
    const ai::StateChange& change = view.last_change;
    std::string state = view.machine.path_name(view.run.leaf());
    for (std::size_t i = view.run.stack.size() - 1; i-- > 0;)
        state += ", over " + view.machine.path_name(view.run.stack[i].leaf);
    heading("State: " + state);
    const std::string from = change.from == ai::StateId::Global
                                 ? "Since"
                                 : "From " + view.machine.path_name(change.from);
    say(fmt::format("{} {}: {}", from, ago(s.now(), change.at), reason_for(change, view.machine)));
    if (const std::string facts = evidence(change, view.machine, view.schema); !facts.empty())
        say("Then: " + facts, palette::quiet);
}

void show_exits(const PanelContext& s, const MachineView& view) {
    if (view.run.stack.empty() || view.machine.table(view.run.leaf()).empty()) return;
    heading("Ways out, in the order they are tried");
    table("exits", {0.3f, 0.7f}, [&] {
        for (const ai::TransitionId id : view.machine.table(view.run.leaf())) {
            const ai::Transition& way = view.machine.transition(id);
            if (is_idle(view, way)) continue;
            cell(destination_of(way, view.machine),
                 way.move == ai::Move::Push ? palette::flame : palette::text);
            tip(way.why);
            cell(wait_of(s, view, way), palette::quiet);
        }
    });
}

void states_tab(PanelContext& s) {
    const SquadMind* const squad = s.ship() ? nullptr : s.squad();
    if (squad == nullptr && require_mind(s) == nullptr) return;
    const MachineView view = squad ? machine_of(s, *squad) : machine_of(s, *s.mind());
    if (squad == nullptr && s.mind()->overrides.holds_state &&
        ImGui::Button("It is held in this state. Let go"))
        s.edit(edit::ForceState{s.mind()->id, std::nullopt});
    show_graph(s, view);
    say("Left: the way it came. Right: where it can go. Click a state to force it or break on it.",
        palette::quiet);
    show_state(s, view);
    show_exits(s, view);
}

}  // namespace toroids::lab

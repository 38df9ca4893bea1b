// The inspector's Why tab: a summary of what the selected ship or squad is doing, and why.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include "client/lab/panels.hpp"

namespace toroids::lab {
namespace {

constexpr std::size_t max_recent_events = 12;

void show_overrides(LabPanelContext& panel, const Mind& mind) {
    const LabOverrides& overrides = mind.overrides;
    if (!overrides.any()) return;
    std::vector<std::string> all;
    for (const auto& [key, value] : overrides.pinned_facts)
        all.push_back(fact_schema_of(panel.assets().brains[mind.brain]).name(key) + " is pinned");
    if (overrides.holds_state) all.emplace_back("its state is held");
    if (overrides.holds_fire) all.emplace_back("it holds its fire");
    if (overrides.forced_destination) all.emplace_back("it has been sent to a place");
    show_text(fmt::format("Edited: {}.", fmt::join(all, ", ")), palette::gold);
    if (button_beside("Let go"))
        panel.edit(edit::CommandShip{mind.id, edit::CommandShip::Kind::Dismiss});
}

// Shows what a program answered for the tick that has just been played.
void show_program(const LabPanelContext& panel, const Ship& ship) {
    const TickInput input =
        panel.now() > Ticks{} ? panel.history().input_at(panel.now() - Ticks{1}) : TickInput{};
    const auto& annotation = input.annotations.at(index_of(*ship.seat));
    show_heading("Its program says");
    if (annotation && !annotation->label.empty()) {
        const std::string state = annotation->state();
        show_text(state, palette::gold);
        if (annotation->label != state) show_text(annotation->label.substr(state.size() + 1));
    } else {
        show_text("Nothing. An answer's `label` is shown here.", palette::dim_text);
    }
    const RecordedCommand& command = input.commands.at(index_of(*ship.seat));
    show_heading("Its controls");
    show_text(fmt::format("turn {:+.2f}, thrust {:+.2f}{}{}{}", command.controls.turn,
                          command.controls.thrust, command.fire ? ", fire" : "",
                          command.ability == ShipAbility::Shield ? ", shield" : "",
                          command.ability == ShipAbility::Hyperspace ? ", jump" : ""));
}

void show_ship(LabPanelContext& panel, const Ship& ship) {
    const GameContent& content = *panel.match().content;
    std::string summary =
        fmt::format("Team {}, hull {} of {}", content.level.teams[index_of(ship.team)], ship.health,
                    type_of(ship, content).hull.health);
    if (panel.mind()) summary += ", brain " + panel.assets().brains.name(panel.mind()->brain);
    show_text(summary + ". " + describe_attack_token(panel, track_of(ship.id)), palette::dim_text);
    if (is_flown_by_program(panel.match(), ship)) {
        show_program(panel, ship);
        return;
    }
    const Mind* const mind = require_mind(panel);
    if (!mind) return;
    show_overrides(panel, *mind);
    if (const auto role = coordination_of(panel.match(), ship).squad_role; role && role->assignment)
        show_text("Its squad has given it the duty: " +
                      assignment_kind_names.at(index_of(role->assignment->kind)),
                  palette::relay);

    const StateMachineView view = machine_view_of(panel, *mind);
    // A state that only runs the decision maker is not shown, as it adds nothing to the decision
    // below.
    if (!panel.assets().brains[mind->brain].behaviour(mind->decision.run.leaf()).deliberates)
        show_state(panel, view);
    std::visit(Overloaded{[&](const GoapState& goap_state) { show_plan(panel, *mind, goap_state); },
                          [&](const ai::TreeRun& run) { show_behaviour_tree(panel, *mind, run); },
                          [&](const UtilityState& utility_state) {
                              show_utility_options(panel, *mind, utility_state);
                          },
                          [&](std::monostate) { show_transitions(panel, view); }},
               mind->decision.decision_maker);
}

void show_absent_selection(LabPanelContext& panel, const TimelineTrack& track) {
    require_mind(panel);
    const bool is_gone = track.ended && *track.ended <= panel.now();
    if (ImGui::Button(is_gone ? "Go to its last moment" : "Go to its first moment"))
        panel.seek(is_gone ? *track.ended - Ticks{1} : track.began);
}

}  // namespace

void why_tab(LabPanelContext& panel) {
    const TimelineTrack* const track = panel.track();
    if (panel.ship()) {
        show_ship(panel, *panel.ship());
    } else if (panel.squad()) {
        show_state(panel, machine_view_of(panel, *panel.squad()));
        show_leader_plan(panel, *panel.squad());
    } else if (panel.lab_state.selected && track != nullptr) {
        show_absent_selection(panel, *track);
    } else {
        show_text(
            "Click a ship to see what it is doing, and why. Click its track on the timeline to see "
            "what it was doing then.");
        show_text(
            "Right-click the field to spawn things and give orders. The Keys menu has the rest.",
            palette::dim_text);
    }
    if (!track) return;
    show_heading(panel.lab_state.selected ? "Lately" : "Lately, in the level");
    const auto past = track->events_until(panel.now());
    std::vector<TimelineEvent> latest;
    // Barks are left out, because the Radio tab shows them.
    std::ranges::copy_if(past.last(std::min(past.size(), 8 * max_recent_events)),
                         std::back_inserter(latest), [](const TimelineEvent& event) {
                             return event.kind != TimelineEvent::Kind::SuppressedBark &&
                                    event.kind != TimelineEvent::Kind::Bark;
                         });
    show_events(panel, latest, max_recent_events);
}

}  // namespace toroids::lab

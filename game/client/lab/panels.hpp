// The lab's panels and tabs, and the context that each of them is given.
#pragma once

#include "client/lab/widgets.hpp"
#include "client/screens/lab_state.hpp"
#include "client/screens/match_session.hpp"

namespace toroids::lab {

/// UI state that the panels keep between frames, and that the GameClient does not need.
struct LabPanelState {
    /// The most time that the timeline shows at once.
    Ticks max_visible_span{60 * ticks_per_second};
    /// The tick at the timeline's left edge.
    Ticks view_start;
    /// The track that the timeline last scrolled to.
    std::optional<TimelineTrackId> scrolled_to_track;
    bool is_scrubbing = false;
    /// What the mouse is held on; monostate for empty space.
    std::optional<Target> pressed_target;
    /// Where the arena's context menu was opened.
    Point menu_position;
    /// The team of ships spawned from that menu.
    std::optional<TeamId> spawn_team;
    /// The state whose context menu was opened.
    ai::StateId menu_state{};
    std::string fact_filter;
    std::string scene_file;
    Breakpoint draft_breakpoint;
};

/// Everything that the panels read and write during one frame.
struct LabPanelContext {
    const MatchSession& session;
    LabState& lab_state;
    LabPanelState& state;
    std::string notice;
    std::filesystem::path scene_folder;  ///< The folder suggested for saving a scene.
    float lag = 0;
    std::vector<LabCommand> commands;

    const MatchHistory& history() const { return session.history(); }
    const Match& match() const { return session.match(); }
    const Assets& assets() const { return match().content->assets; }
    Ticks now() const { return history().now(); }

    /// track(), ship(), mind() and squad() look up the selection at the current tick. Each may
    /// return null.
    const TimelineTrack* track() const {
        const auto& tracks = history().timeline().tracks();
        const auto found = tracks.find(lab_state.selected.value_or(TimelineTrackId::Level));
        return found != tracks.end() ? &found->second : nullptr;
    }
    const Ship* ship() const { return find_by_id(match().world.ships, selected<ShipId>()); }
    const Mind* mind() const { return find_by_id(match().minds, selected<ShipId>()); }
    const SquadMind* squad() const {
        const Ship* const member = ship();
        return find_by_id(match().squads,
                          member ? member->squad.value_or(SquadId{}) : selected<SquadId>());
    }

    void select(TimelineTrackId id) const {
        lab_state.selected = id == TimelineTrackId::Level ? std::nullopt : std::optional(id);
    }
    void seek(Ticks tick) { commands.emplace_back(lab_command::SeekTo{tick}); }
    void edit(MatchEdit edit) { commands.emplace_back(std::move(edit)); }

private:
    // Returns id 0 if nothing is selected. No ship or squad has that id.
    template <class Id>
    Id selected() const {
        return static_cast<Id>(lab_state.selected.value_or(TimelineTrackId::Level));
    }
};

void show_menu_bar(LabPanelContext& panel);
/// The items of the menu that a right click on the arena opens.
void arena_context_menu(LabPanelContext& panel);
void arena_panel(LabPanelContext& panel);
void follow_selection(const LabPanelContext& panel);
void timeline_panel(LabPanelContext& panel);
void inspector_panel(LabPanelContext& panel);

// The inspector's tabs.
void why_tab(LabPanelContext& panel);
void states_tab(LabPanelContext& panel);
void facts_tab(LabPanelContext& panel);
void squad_tab(LabPanelContext& panel);
void radio_tab(LabPanelContext& panel);
void breakpoints_tab(LabPanelContext& panel);
void profile_tab(LabPanelContext& panel);

// Parts that the tabs share.

/// A ship's or a squad's state machine, with its current run-time state.
struct StateMachineView {
    const ai::Machine& machine;
    std::size_t state_count;  ///< Includes the global state.
    const ai::MachineRun& run;
    const ai::StateChange& last_change;
    const ai::Blackboard& facts;
    const ai::Schema& schema;
    TimelineTrackId track;
    std::optional<ShipId> ship;
};

StateMachineView machine_view_of(const LabPanelContext& panel, const Mind& mind);
StateMachineView machine_view_of(const LabPanelContext& panel, const SquadMind& squad);
/// Where a transition leads, such as "push Evade".
std::string describe_destination(const ai::Transition& transition, const ai::Machine& machine);
/// Shows the current state, and the transition that led to it.
void show_state(const LabPanelContext& panel, const StateMachineView& view);
void show_state_graph(LabPanelContext& panel, const StateMachineView& view);
/// Shows the transitions out of the current state, and what each is waiting for.
void show_transitions(const LabPanelContext& panel, const StateMachineView& view);
void show_plan(LabPanelContext& panel, const Mind& mind, const GoapState& goap_state);
void show_behaviour_tree(const LabPanelContext& panel, const Mind& mind, const ai::TreeRun& run);
void show_utility_options(const LabPanelContext& panel, const Mind& mind,
                          const UtilityState& utility_state);
void show_leader_plan(const LabPanelContext& panel, const SquadMind& squad);
/// A sentence saying that the agent holds or awaits an attack token. Empty if it does neither.
std::string describe_attack_token(const LabPanelContext& panel, TimelineTrackId agent);
/// Lists events, the latest first. A click on an event's time seeks to its tick.
void show_events(LabPanelContext& panel, std::span<const TimelineEvent> events,
                 std::size_t max_count);
/// The selected ship's mind. If there is none, shows the reason and returns null.
const Mind* require_mind(const LabPanelContext& panel);

}  // namespace toroids::lab

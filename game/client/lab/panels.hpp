// The lab's panels and tabs, and the context that each of them is given.
#pragma once

#include "client/lab/widgets.hpp"
#include "client/screens/lab_state.hpp"
#include "client/screens/match_session.hpp"

namespace toroids::lab {

/// UI state that the panels keep between frames, and that the GameClient does not need.
struct PanelState {
    /// The most time that the timeline shows at once.
    Ticks span{60 * ticks_a_second};
    /// The tick at the timeline's left edge.
    Ticks left;
    /// The track that the timeline last scrolled to.
    std::optional<TrackId> shown;
    bool is_scrubbing = false;
    /// What the mouse is held on; monostate for empty space.
    std::optional<Target> held;
    /// Where the arena's context menu was opened.
    Point place;
    /// The team of ships spawned from that menu.
    std::optional<TeamId> side;
    /// The state whose context menu was opened.
    ai::StateId state{};
    std::string filter;
    std::string file;
    Breakpoint draft;
};

/// Everything that the panels read and write during one frame.
struct PanelContext {
    const MatchSession& session;
    LabState& study;
    PanelState& recall;
    std::string notice;
    std::filesystem::path folder;  ///< The folder suggested for saving a scene.
    float lag = 0;
    std::vector<LabCommand> wishes;

    const MatchHistory& history() const { return session.history(); }
    const Match& match() const { return session.match(); }
    const Assets& assets() const { return match().content->assets; }
    Ticks now() const { return history().now(); }

    /// track(), ship(), mind() and squad() look up the selection at the current tick. Each may
    /// return null.
    const TimelineTrack* track() const {
        const auto& tracks = history().timeline().tracks();
        const auto found = tracks.find(study.selected.value_or(TrackId::Level));
        return found != tracks.end() ? &found->second : nullptr;
    }
    const Ship* ship() const { return find_by_id(match().world.ships, selected<ShipId>()); }
    const Mind* mind() const { return find_by_id(match().minds, selected<ShipId>()); }
    const SquadMind* squad() const {
        const Ship* const member = ship();
        return find_by_id(match().squads,
                          member ? member->squad.value_or(SquadId{}) : selected<SquadId>());
    }

    void select(TrackId id) const {
        study.selected = id == TrackId::Level ? std::nullopt : std::optional(id);
    }
    void seek(Ticks tick) { wishes.emplace_back(lab_command::SeekTo{tick}); }
    void edit(MatchEdit edit) { wishes.emplace_back(std::move(edit)); }

private:
    // Returns id 0 if nothing is selected. No ship or squad has that id.
    template <class Id>
    Id selected() const {
        return static_cast<Id>(study.selected.value_or(TrackId::Level));
    }
};

void menu_bar(PanelContext& s);
/// The items of the menu that a right click on the arena opens.
void field_menu(PanelContext& s);
void field(PanelContext& s);
void follow_selection(const PanelContext& s);
void timeline(PanelContext& s);
void inspector(PanelContext& s);

// The inspector's tabs.
void why_tab(PanelContext& s);
void states_tab(PanelContext& s);
void facts_tab(PanelContext& s);
void squad_tab(PanelContext& s);
void radio_tab(PanelContext& s);
void breakpoints_tab(PanelContext& s);
void profile_tab(PanelContext& s);

// Parts that the tabs share.

/// A ship's or a squad's state machine, with its current run-time state.
struct MachineView {
    const ai::Machine& machine;
    std::size_t states;  ///< Includes the global state.
    const ai::MachineRun& run;
    const ai::StateChange& last_change;
    const ai::Blackboard& facts;
    const ai::Schema& schema;
    TrackId track;
    std::optional<ShipId> ship;
};

MachineView machine_of(const PanelContext& s, const Mind& mind);
MachineView machine_of(const PanelContext& s, const SquadMind& squad);
/// Where a transition leads, such as "push Evade".
std::string destination_of(const ai::Transition& way, const ai::Machine& machine);
/// Shows the current state, and the transition that led to it.
void show_state(const PanelContext& s, const MachineView& view);
void show_graph(PanelContext& s, const MachineView& view);
/// Shows the transitions out of the current state, and what each is waiting for.
void show_exits(const PanelContext& s, const MachineView& view);
void show_plan(PanelContext& s, const Mind& mind, const GoapState& planning);
void show_tree(const PanelContext& s, const Mind& mind, const ai::TreeRun& run);
void show_options(const PanelContext& s, const Mind& mind, const UtilityState& weighing);
void show_play(const PanelContext& s, const SquadMind& squad);
/// A sentence saying that the agent holds or awaits an attack token. Empty if it does neither.
std::string token_of(const PanelContext& s, TrackId agent);
/// Lists events, the latest first. A click on an event's time seeks to its tick.
void show_happenings(PanelContext& s, std::span<const TimelineEvent> happenings, std::size_t most);
/// The selected ship's mind. If there is none, shows the reason and returns null.
const Mind* require_mind(const PanelContext& s);

}  // namespace toroids::lab

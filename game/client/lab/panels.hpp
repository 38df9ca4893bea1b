// What every panel is given, and the panels themselves.
#pragma once

#include "client/lab/widgets.hpp"
#include "client/screens/lab_state.hpp"
#include "client/screens/match_session.hpp"

namespace toroids::lab {

/// What the panels keep from frame to frame, that the shell has no need of.
struct PanelState {
    Ticks span{60 * ticks_a_second};  ///< the most that the timeline shows
    Ticks left;                       ///< its left edge
    std::optional<TrackId> shown;     ///< the track that it last scrolled to
    bool is_scrubbing = false;
    std::optional<Target> held;  ///< on the field; with nothing in it, the field itself
    Point place;                 ///< where the field's menu was opened
    std::optional<TeamId> side;  ///< of ships that are spawned
    ai::StateId state{};         ///< on which a graph's menu was opened
    std::string filter;
    std::string file;
    Breakpoint draft;
};

/// One frame of the lab.
struct PanelContext {
    const MatchSession& session;
    LabState& study;
    PanelState& recall;
    std::string notice;
    std::filesystem::path folder;  ///< to suggest for a scene
    float lag = 0;
    std::vector<LabCommand> wishes;

    const MatchHistory& history() const { return session.history(); }
    const Match& match() const { return session.match(); }
    const Assets& assets() const { return match().content->assets; }
    Ticks now() const { return history().now(); }

    /// Of the selection, at this tick. Each may be null.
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
    // No id is 0.
    template <class Id>
    Id selected() const {
        return static_cast<Id>(study.selected.value_or(TrackId::Level));
    }
};

void menu_bar(PanelContext& s);
/// What a right click on the field offers.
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

// What they share.

/// A ship's machine or a squad's, as it stands.
struct MachineView {
    const ai::Machine& machine;
    std::size_t states;  ///< counting the global one
    const ai::MachineRun& run;
    const ai::StateChange& last_change;
    const ai::Blackboard& facts;
    const ai::Schema& schema;
    TrackId track;
    std::optional<ShipId> ship;
};

MachineView machine_of(const PanelContext& s, const Mind& mind);
MachineView machine_of(const PanelContext& s, const SquadMind& squad);
/// "push Evade".
std::string destination_of(const ai::Transition& way, const ai::Machine& machine);
/// The state that it is in, and how it came there.
void show_state(const PanelContext& s, const MachineView& view);
void show_graph(PanelContext& s, const MachineView& view);
/// The ways out of the present state, and what each is waiting for.
void show_exits(const PanelContext& s, const MachineView& view);
void show_plan(PanelContext& s, const Mind& mind, const GoapState& planning);
void show_tree(const PanelContext& s, const Mind& mind, const ai::TreeRun& run);
void show_options(const PanelContext& s, const Mind& mind, const UtilityState& weighing);
void show_play(const PanelContext& s, const SquadMind& squad);
/// "Holds an attack token", and the like; or nothing.
std::string token_of(const PanelContext& s, TrackId agent);
/// The latest first. A click on one goes to its tick.
void show_happenings(PanelContext& s, std::span<const TimelineEvent> happenings, std::size_t most);
/// Null, having said why, unless a ship with a mind is selected.
const Mind* require_mind(const PanelContext& s);

}  // namespace toroids::lab

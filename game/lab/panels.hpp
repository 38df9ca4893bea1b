// What every panel is given, and the panels themselves.
#pragma once

#include "lab/widgets.hpp"
#include "screens/session.hpp"
#include "screens/study.hpp"

namespace toroids::lab {

/// What the panels keep from frame to frame, that the shell has no need of.
struct Recall {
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
struct Sitting {
    const Session& session;
    Study& study;
    Recall& recall;
    std::string notice;
    std::filesystem::path folder;  ///< to suggest for a scene
    float lag = 0;
    std::vector<Wish> wishes;

    const History& history() const { return session.history(); }
    const Match& match() const { return session.match(); }
    const Assets& assets() const { return match().content->assets; }
    Ticks now() const { return history().now(); }

    /// Of the selection, at this tick. Each may be null.
    const Track* track() const {
        const auto& tracks = history().timeline().tracks();
        const auto found = tracks.find(study.selected.value_or(TrackId::Level));
        return found != tracks.end() ? &found->second : nullptr;
    }
    const Ship* ship() const { return find_by_id(match().world.ships, selected<ShipId>()); }
    const Mind* mind() const { return find_by_id(match().minds, selected<ShipId>()); }
    const Squad* squad() const {
        const Ship* const member = ship();
        return find_by_id(match().squads,
                          member ? member->squad.value_or(SquadId{}) : selected<SquadId>());
    }

    void select(TrackId id) const {
        study.selected = id == TrackId::Level ? std::nullopt : std::optional(id);
    }
    void seek(Ticks tick) { wishes.emplace_back(wish::Seek{tick}); }
    void edit(Edit edit) { wishes.emplace_back(std::move(edit)); }

private:
    // No id is 0.
    template <class Id>
    Id selected() const {
        return static_cast<Id>(study.selected.value_or(TrackId::Level));
    }
};

void menu_bar(Sitting& s);
/// What a right click on the field offers.
void field_menu(Sitting& s);
void field(Sitting& s);
void follow_selection(const Sitting& s);
void timeline(Sitting& s);
void inspector(Sitting& s);

// The inspector's tabs.
void why_tab(Sitting& s);
void states_tab(Sitting& s);
void facts_tab(Sitting& s);
void squad_tab(Sitting& s);
void radio_tab(Sitting& s);
void breakpoints_tab(Sitting& s);
void profile_tab(Sitting& s);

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

MachineView machine_of(const Sitting& s, const Mind& mind);
MachineView machine_of(const Sitting& s, const Squad& squad);
/// "push Evade".
std::string destination_of(const ai::Transition& way, const ai::Machine& machine);
/// The state that it is in, and how it came there.
void show_state(const Sitting& s, const MachineView& view);
void show_graph(Sitting& s, const MachineView& view);
/// The ways out of the present state, and what each is waiting for.
void show_exits(const Sitting& s, const MachineView& view);
void show_plan(Sitting& s, const Mind& mind, const Planning& planning);
void show_tree(const Sitting& s, const Mind& mind, const ai::TreeRun& run);
void show_options(const Sitting& s, const Mind& mind, const Weighing& weighing);
void show_play(const Sitting& s, const Squad& squad);
/// "Holds an attack token", and the like; or nothing.
std::string token_of(const Sitting& s, TrackId agent);
/// The latest first. A click on one goes to its tick.
void show_happenings(Sitting& s, std::span<const Happening> happenings, std::size_t most);
/// Null, having said why, unless a ship with a mind is selected.
const Mind* require_mind(const Sitting& s);

}  // namespace toroids::lab

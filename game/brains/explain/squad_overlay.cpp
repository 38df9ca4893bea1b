#include "brains/explain/squad_overlay.hpp"

#include <fmt/format.h>

#include <set>

#include "brains/explain/mind_overlay.hpp"
#include "brains/think.hpp"
#include "sim/combat/perks.hpp"

namespace toroids {
namespace {

using ai::Tone;

void show_state(const GameContent& content, const SquadMind& squad, Ticks now,
                ai::DebugSink debug) {
    static constexpr std::array chokepoint_notes{"", ", at a gate", ", giving way",
                                                 ", waiting beyond a gate"};
    const SquadDef& def = content.level.squads[squad.def_id];
    const ai::Machine& machine = *content.assets.doctrines[def.doctrine].machine;
    const ai::Formation& formation = *squad.formation;
    const std::string text =
        fmt::format("{}: {}\n{}, moving by {}{}{}{}", content.level.squads.name(squad.def_id),
                    machine.path_name(squad.run.leaf()),
                    squad.stance == FireStance::Free ? "no shape"
                                                     : content.assets.formations.name(*squad.shape),
                    movement_names.at(index_of(def.params.formation_policy.movement)),
                    chokepoint_notes.at(index_of(formation.chokepoint_phase)),
                    squad.leaderless_since ? ", no leader" : "",
                    describe(squad.last_change, machine, vocabulary().squads.facts, now));
    debug.label(layers::formations, Tone::Strong, formation.anchor.at, 44, text);
}

void show_slots(const World& world, const SquadMind& squad, ai::DebugSink debug) {
    constexpr float anchor_size = 16;
    const ai::Formation& formation = *squad.formation;
    debug.cross(layers::formations, Tone::Strong, formation.anchor.at, anchor_size);
    debug.arrow(layers::formations, Tone::Strong, formation.anchor.at,
                direction(formation.heading) * (5 * anchor_size));
    for (const ai::Formation::SlotAssignment& slot : formation.posts) {
        debug.circle(layers::formations, Tone::Normal, slot.station.at, slot.station.radius + 6);
        if (const Ship* ship = find_by_id(world.ships, static_cast<ShipId>(slot.agent)))
            debug.line(layers::formations, Tone::Alarm, ship->body.at,
                       world.space.displacement(ship->body.at, slot.station.at));
    }
}

// Draws the leader's HTN plan as a tree, and marks the position that each ship is assigned.
void show_plan(const World& world, const SquadPlaybook& playbook, const LeaderState& leader_state,
               ai::DebugSink debug) {
    constexpr std::size_t max_rejected_shown = 3;
    const ai::HtnRun& run = leader_state.run;
    std::string text = "leader's plan";
    if (run.plan.tree.size() > 1) text += ": " + playbook.network.task(run.plan.tree[1].task).name;
    for (std::size_t i = 1; i < run.plan.tree.size(); ++i) {
        const ai::Decomposition::ChosenTask& entry = run.plan.tree[i];
        text += fmt::format("\n{}{}{}", std::string(std::size_t{2} * (entry.depth - 1U), ' '),
                            i == run.entry ? "> " : "", playbook.network.task(entry.task).name);
    }
    text += describe(rejected_tasks(playbook, run.plan), max_rejected_shown);
    if (const Ship* leader = find_by_id(world.ships, leader_state.leader))
        debug.label(layers::plans, Tone::Strong, leader->body.at, 44, text);

    std::set<SquadAssignmentKind> labelled;
    for (const SquadMemberAssignment& assignment : leader_state.assignments) {
        const Ship* ship = find_by_id(world.ships, assignment.ship);
        if (ship == nullptr || !assignment.to_post) continue;
        const Point post = world.space.moved(ship->body.at, *assignment.to_post);
        debug.cross(layers::plans, Tone::Strong, post, 10);
        if (labelled.insert(assignment.kind).second)
            debug.label(layers::plans, Tone::Normal, post, 0,
                        assignment_kind_names.at(index_of(assignment.kind)));
    }
}

}  // namespace

void show_squad_overlay(const World& world, const GameContent& content, const SquadMind& squad,
                        ai::DebugSink debug) {
    if (!squad.formation) return;
    debug = debug.about(static_cast<std::uint32_t>(squad.id));
    const bool has_leader_plan = squad.leader_state && squad.leader_state->run.entry;
    if (has_leader_plan && debug.wants(layers::plans))
        show_plan(world, content.assets.playbooks[*content.level.squads[squad.def_id].playbook],
                  *squad.leader_state, debug);
    const Ship* leader =
        squad.leader_state ? find_by_id(world.ships, squad.leader_state->leader) : nullptr;
    if (leader != nullptr && debug.wants(layers::plans) && is_jammed(world, content, *leader))
        debug.label(layers::plans, Tone::Alarm, leader->body.at, 44,
                    "jammed: it can give no orders");
    // While the leader has a plan, the squad's state machine is paused and there is no formation.
    if (has_leader_plan) return;
    if (debug.wants(layers::formations)) {
        show_state(content, squad, world.now, debug);
        if (squad.stance != FireStance::Free) show_slots(world, squad, debug);
    }
    show_route(world.space, squad.formation->navigator,
               content.level.squads[squad.def_id].params.formation_policy.pathfinding, true, debug);
}

}  // namespace toroids

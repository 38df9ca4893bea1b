// Handles the messages that a squad receives, and builds the SquadRole that it gives each member.
#include "brains/squads/squad_think.hpp"

namespace toroids {

std::optional<SquadEvent> receive(SquadMind& squad, const SquadDef& def,
                                  const ai::Envelope<Message>& envelope, Ticks now,
                                  bool may_escort) {
    std::optional<SquadEvent> event;
    const auto on_enemy_report = [&](const message::EnemyReport& report) {
        if (merge_enemy_report(squad.enemy, report.enemy)) squad.enemy_seat = report.seat;
        squad.enemy.seen = std::max(squad.enemy.seen, report.enemy.seen);
    };
    const auto on_escort_request = [&](const message::NeedEscort& request) {
        if (!def.params.escorts || !may_escort || squad.escortee) return;
        squad.escortee = request.ship;
        squad.escortee_address = envelope.from;
    };
    const auto on_level_order = [&](const message::ScriptedSquadOrder& level_order) {
        const bool names_the_enemy = level_order.order == SquadOrder::Attack;
        if (names_the_enemy && level_order.to)
            squad.enemy.heard_at(*level_order.to, now, Ticks{ticks_per_second});
        squad.order = level_order;
        squad.last_order = now;
        event = squad_event::OrderReceived{level_order.order};
    };
    std::visit(Overloaded{on_enemy_report, on_escort_request, on_level_order,
                          Ignore<message::StanceChange, message::MakeWay, message::EscortAccepted,
                                 message::OpenFire>{}},
               envelope.message);
    return event;
}

std::optional<SquadRole> squad_role_of(const SquadMind& squad, const GameContent& content,
                                       ShipId ship) {
    if (!squad.formation) return std::nullopt;
    const SquadDef& def = content.level.squads[squad.def_id];
    const ai::Formation& formation = *squad.formation;
    const bool is_passing = formation.chokepoint_phase == ai::ChokepointPhase::Nearing ||
                            formation.chokepoint_phase == ai::ChokepointPhase::Rallying;
    // A ship that finds its own path to the goal needs an explicit limit to keep the squad's speed.
    const bool goes_alone = def.params.formation_policy.movement == ai::Movement::Offsets &&
                            squad.formation_goal.goal && !squad.formation_goal.escortee;
    SquadRole role{
        .facing = formation.heading,
        .top_speed = goes_alone ? squad.formation_goal.speed : std::numeric_limits<float>::max(),
        .crossing = is_passing ? std::optional(formation.crossing) : std::nullopt,
        .unreachable_goal = formation.navigator.lost_to(),
        .is_leader = squad.is_led_by(ship),
        .wanted_pickup = squad.wanted_pickup,
        .is_collector = squad.collector == ship,
        .squad_last_sighting = squad.enemy.seen,
        .squad_last_contact = squad.enemy.latest()};
    if (const ai::Formation::SlotAssignment* slot =
            formation.post_of(static_cast<std::uint32_t>(ship))) {
        role.station = slot->station;
        // In a column each ship faces along the trail, and in a ring each faces outwards.
        if (formation.bends && slot->station.velocity != Vec2{})
            role.facing = angle_of(slot->station.velocity);
        if (squad.formation_goal.escortee && squad.enemy.latest() && !squad.formation_goal.face)
            role.facing = formation.heading + angle_of(slot->offset);
    }
    if (const auto& leader_state = squad.leader_state; leader_state && leader_state->run.entry) {
        const auto* assignment =
            std::ranges::find(leader_state->assignments, ship, &SquadMemberAssignment::ship);
        if (assignment != leader_state->assignments.end()) role.assignment = *assignment;
        role.focus_target = leader_state->focus_target;
        role.breakable =
            leader_state->active_order &&
            content.assets.playbooks[*def.playbook].task_def(*leader_state->active_order).breakable;
        role.wanted_pickup.reset();
        role.is_collector = false;
    }
    if (const auto rule_assignment =
            std::ranges::find(squad.rule_assignments, ship, &RuleGivenAssignment::ship);
        rule_assignment != squad.rule_assignments.end()) {
        role.assignment = rule_assignment->assignment;
        if (rule_assignment->assignment.kind == SquadAssignmentKind::Avenge)
            role.focus_target = rule_assignment->other;
    }
    return role;
}

}  // namespace toroids

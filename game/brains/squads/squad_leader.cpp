#include "brains/squads/squad_leader.hpp"

namespace toroids {
namespace {

// A focus target that no member has seen for this long is replaced by a visible enemy.
constexpr Ticks focus_target_timeout{45};
// A player is a better target than a Wingman, so the squad waits longer before making that switch.
constexpr Ticks player_target_timeout{4 * ticks_per_second};

// Refreshes the leader's facts, and replans if necessary. Returns true if there is a new plan.
bool update_htn_plan(const SquadContext& context, const SquadPlaybook& playbook,
                     LeaderState& leader_state, SquadEventsAndMessages& result) {
    update_facts(context);
    leader_state.facts = context.squad.facts;
    playbook.planning_facts.update_derived(leader_state.facts);
    if (!replan(playbook.network, leader_state.run, leader_state.facts, context.now)) return false;

    result.events.emplace_back(leader_state.run.plan);
    return true;
}

ai::Status run_operator(const SquadContext& context, const SquadTaskDef& task_def,
                        LeaderState& leader_state) {
    leader_state.assignments.clear();
    const ai::Status status = htn_operator(task_def.action_call.action)
                                  .update(context, task_def.action_call.settings, leader_state);
    return status == ai::Status::Running
               ? task_def.end_conditions.status(leader_state.facts,
                                                context.now - leader_state.run.began)
               : status;
}

// Returns true if the ships are already carrying out `task`, so that it needs no announcement.
bool is_order_active(const SquadPlaybook& playbook, const LeaderState& leader_state,
                     ai::TaskKey task) {
    if (!leader_state.active_order) return false;
    const SquadTaskDef& task_def = playbook.task_def(task);
    return task == leader_state.active_order ||
           (!task_def.bark && task_def.action_call.action ==
                                  playbook.task_def(*leader_state.active_order).action_call.action);
}

// Makes the ships stop, and fire if they can, while they wait for a plan's first order.
void stand_by(const SquadContext& context, LeaderState& leader_state) {
    leader_state.assignments.clear();
    for (const ai::Member& ship : context.ships)
        leader_state.assignments.push_back(
            {static_cast<ShipId>(ship.agent), SquadAssignmentKind::Rally, Vec2{}, {}, true});
}

// Makes the pending order the active one. Returns true if it differs from what the ships were
// doing.
bool activate_order(const SquadContext& context, const SquadPlaybook& playbook,
                    LeaderState& leader_state) {
    const ai::TaskKey task = *leader_state.run.current();
    const bool is_new_order = !is_order_active(playbook, leader_state, task);
    leader_state.pending_order.reset();
    leader_state.active_order = task;
    leader_state.run.began = context.now;
    if (const auto enter = htn_operator(playbook.task_def(task).action_call.action).enter)
        enter(context, leader_state);
    return is_new_order;
}

}  // namespace

void share_sightings(SquadMind& squad, std::span<const ai::Member> ships, const MindStore& minds,
                     const Space& space, Ticks now) {
    LeaderState& leader_state = *squad.leader_state;
    const Percept* focus_percept = nullptr;
    const Percept* weakest_percept = nullptr;
    const auto rank = [&](const Percept& percept) {
        return std::tuple(!percept.enemy_seat, percept.enemy_appearance.health,
                          space.distance(squad.formation->anchor.at, percept.enemy->mover.at));
    };
    for (const ai::Member& ship : ships) {
        const Percept& percept =
            find_by_id(minds, static_cast<ShipId>(ship.agent))->perception.percept;
        if (!percept.enemy) continue;
        if (percept.enemy->id == leader_state.focus_target &&
            (focus_percept == nullptr || percept.sampled_at > focus_percept->sampled_at))
            focus_percept = &percept;
        if (weakest_percept == nullptr || rank(percept) < rank(*weakest_percept))
            weakest_percept = &percept;
    }
    const bool gives_up_player =
        squad.enemy_seat && weakest_percept != nullptr && !weakest_percept->enemy_seat;
    const bool finds_player =
        !squad.enemy_seat && weakest_percept != nullptr && weakest_percept->enemy_seat;
    if (finds_player || (focus_percept == nullptr &&
                         now - leader_state.focus_target_seen >=
                             (gives_up_player ? player_target_timeout : focus_target_timeout)))
        focus_percept = weakest_percept;
    if (!focus_percept) return;
    leader_state.focus_target = focus_percept->enemy->id;
    leader_state.focus_target_seen = focus_percept->sampled_at;
    squad.enemy.saw(focus_percept->enemy->mover, focus_percept->sampled_at);
    squad.enemy_seat = focus_percept->enemy_seat;
}

bool update_leader(const SquadContext& context, const SquadPlaybook& playbook, bool may_decide,
                   SquadEventsAndMessages& result) {
    LeaderState& leader_state = *context.squad.leader_state;
    ai::HtnRun& run = leader_state.run;
    // An order from the level overrides the leader's plan. A plan also needs a follower, and no
    // jamming.
    const bool can_lead = !context.squad.order && context.ships.size() > 1 && !context.jammed;
    if (!can_lead) conclude(playbook.network, run, ai::Status::Failure, context.now);

    const auto previous_entry = run.entry;
    conclude(playbook.network, run, std::exchange(leader_state.status, ai::Status::Running),
             context.now);
    const bool has_ended = previous_entry && !run.entry;
    const bool has_new_plan = (may_decide || has_ended) && can_lead &&
                              update_htn_plan(context, playbook, leader_state, result);
    if (!run.entry) {
        leader_state.assignments.clear();
        leader_state.active_order.reset();
        leader_state.pending_order.reset();
        return false;
    }

    if (has_new_plan || run.entry != previous_entry) {
        const auto bark = playbook.task_def(*run.current()).bark;
        const bool needs_announcement =
            bark && !is_order_active(playbook, leader_state, *run.current());
        leader_state.pending_order = {needs_announcement ? std::nullopt
                                                         : std::optional(context.now)};
        if (needs_announcement) result.events.emplace_back(squad_event::OrderAnnounced{*bark});
    }
    const auto takes_effect_at =
        leader_state.pending_order ? leader_state.pending_order->takes_effect_at : std::nullopt;
    const bool is_new_order = takes_effect_at && context.now >= *takes_effect_at &&
                              activate_order(context, playbook, leader_state);
    if (!leader_state.active_order) {
        stand_by(context, leader_state);
        return true;
    }

    // Until a new order takes effect, the ships continue with the old one, whatever its status.
    const SquadTaskDef& task_def = playbook.task_def(*leader_state.active_order);
    const ai::Status status = run_operator(context, task_def, leader_state);
    if (!leader_state.pending_order) leader_state.status = status;
    if (is_new_order)
        result.events.emplace_back(
            squad_event::TaskAssigned{run.plan, *run.entry, leader_state.assignments});
    if (task_def.takes_token) context.squad.wants_token = context.squad.enemy_seat;
    return true;
}

}  // namespace toroids

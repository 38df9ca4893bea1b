#include "brains/squads/squad_think.hpp"

#include "brains/squads/squad_leader.hpp"
#include "brains/squads/squad_rules.hpp"
#include "brains/update_schedule.hpp"
#include "sim/combat/perks.hpp"
#include "sim/modes/director.hpp"

namespace toroids {
namespace {

constexpr Ticks squad_decision_period{6};
// A shape that changed sooner would never be seen, and its ships would only mill about.
constexpr Ticks min_time_in_shape{60};

void raise_event(SquadMind& squad, SquadMachineEvent event) {
    squad.run.raise(static_cast<ai::EventId>(event));
}

// Binds the state machine's states to the squad's actions. The innermost shape and stance win.
struct SquadStateMachineHost {
    const SquadContext& context;
    const SquadDoctrine& doctrine;
    ai::FormationGoal formation_goal;
    std::optional<FormationId> shape;
    std::optional<FireStance> stance;

    void enter(ai::StateId state) const {
        context.squad.arrived = false;
        call_hook(state, &SquadActionCallbacks::enter);
    }
    void exit(ai::StateId state) const { call_hook(state, &SquadActionCallbacks::exit); }
    void update(ai::StateId state) {
        const SquadStateDef& behaviour = doctrine.behaviour(state);
        if (behaviour.action_call)
            squad_action(behaviour.action_call->action)
                .update(context, behaviour.action_call->settings, formation_goal);
        const bool is_default = state == ai::StateId::Global;
        if (behaviour.shape && !(is_default && shape)) shape = behaviour.shape;
        if (behaviour.stance && !(is_default && stance)) stance = behaviour.stance;
    }

    void call_hook(ai::StateId state,
                   void (*SquadActionCallbacks::*hook)(const SquadContext&)) const {
        const auto& task = doctrine.behaviour(state).action_call;
        if (task && squad_action(task->action).*hook) (squad_action(task->action).*hook)(context);
    }
};

// Makes one decision. An order waits until the machine has started, and is then raised as an event
// for one decision.
std::optional<ai::StateChange> run_state_machine(SquadStateMachineHost& host) {
    SquadMind& squad = host.context.squad;
    const ai::Machine& machine = *host.doctrine.machine;
    const bool has_order = squad.order && !squad.run.stack.empty();
    const SquadOrder order = has_order ? squad.order->order : SquadOrder{};
    if (has_order) squad.run.raise(static_cast<ai::EventId>(order));
    update_facts(host.context);
    const auto result = ai::decide(machine, squad.run, squad.facts, host.context.now, squad.random);
    if (result) {
        ai::perform(*result, host);
        squad.last_change = result->change;
        const auto transition = result->change.transition;
        const bool obeys = has_order && transition &&
                           machine.transition(*transition).on == static_cast<ai::EventId>(order);
        squad.obeying = obeys ? std::optional(order) : std::nullopt;
    } else if (has_order && squad.obeying == order) {
        // A repeated order may name another place, so the active states are entered again.
        for (const ai::StateId state : machine.path(squad.run.leaf())) host.enter(state);
    }
    if (has_order) squad.order.reset();
    return result ? std::optional(result->change) : std::nullopt;
}

struct LivingMembers {
    SquadMemberList ships;
    ai::Limits limits{std::numeric_limits<float>::max(), std::numeric_limits<float>::max()};
    float total_ammo = 0;

    const ai::Member* find(std::optional<std::uint32_t> agent) const {
        const auto* found = std::ranges::find_if(
            ships, [&](const ai::Member& ship) { return ship.agent == agent; });
        return found != ships.end() ? found : nullptr;
    }
};

LivingMembers collect_living_members(const World& world, const GameContent& content,
                                     const ShipSpatialIndex& index, const SquadMind& squad) {
    LivingMembers living;
    for (const ShipSpatialIndex::IndexIntoShips i : index.members(squad.id)) {
        const Ship& ship = world.ships[i];
        const HandlingDef& handling = type_of(ship, content).handling;
        living.ships.push_back({static_cast<std::uint32_t>(ship.id), mover_of(ship, content),
                                static_cast<ai::Role>(ship.type)});
        living.limits.speed = std::min(living.limits.speed, handling.top_speed);
        living.total_ammo += ammo_fraction(ship, type_of(ship, content));
        living.limits.acceleration = std::min(living.limits.acceleration, handling.motor.forward);
        living.limits.braking = std::min(living.limits.braking, handling.motor.braking());
    }
    return living;
}

ShipId pickup_observer_of(const LivingMembers& living, const Mind& observer, const MindStore& minds,
                          const GameContent& content) {
    const auto can_collect = [&](const ai::Member& ship) {
        const Mind& mind = *find_by_id(minds, static_cast<ShipId>(ship.agent));
        return content.assets.brains[mind.brain].senses.pickup_range > 0 &&
               content.assets.ships[static_cast<ShipTypeId>(*ship.role)].hull.scoop;
    };
    if (can_collect(*living.find(static_cast<std::uint32_t>(observer.id)))) return observer.id;
    const auto* other = std::ranges::find_if(living.ships, can_collect);
    return other != living.ships.end() ? static_cast<ShipId>(other->agent) : observer.id;
}

// Returns the offset that would take the formation clear of the ships of allied squads.
Vec2 separation_from_squads(const World& world, const ShipSpatialIndex& index,
                            const SquadMind& squad, TeamId team) {
    constexpr float gap = 90;
    const ai::Formation& formation = *squad.formation;
    Vec2 sum;
    float max_overlap = 0;
    const float min_distance = formation.half_width() + gap;
    const auto is_neighbour = [&](ShipSpatialIndex::IndexIntoShips i) {
        return index[i].team == team && index[i].in_squad && world.ships[i].squad != squad.id;
    };
    for (const ShipSpatialIndex::IndexIntoShips i :
         index.near(formation.anchor.at, min_distance + 1, is_neighbour)) {
        const Vec2 away = world.space.displacement(index[i].mover.at, formation.anchor.at);
        const float overlap = std::max(0.0f, min_distance - length(away));
        sum += unit(away) * overlap;
        max_overlap = std::max(max_overlap, overlap);
    }
    return unit(sum) * (2 * max_overlap);
}

// Records new and lost members, and raises the loss events. The first call creates the formation,
// with the first ship as its leader.
void update_membership(const World& world, const SquadDef& def, SquadMind& squad,
                       const LivingMembers& living) {
    if (!squad.formation) {
        const Ship& first =
            *find_by_id(world.ships, static_cast<ShipId>(living.ships.front().agent));
        squad.formation = {.anchor = {first.body.at, first.body.velocity},
                           .heading = first.body.angle,
                           .leader = living.ships.front().agent,
                           .cruise = first.body.velocity};
    }
    for (const ai::Member& member : living.ships) {
        const auto id = static_cast<ShipId>(member.agent);
        if (living.ships.size() != squad.size && !squad.find_in_roster(id))
            squad.roster.push_back(find_by_id(world.ships, id)->identity());
    }
    // The ship that is meant to lead is not always the first to spawn.
    const auto* planning_leader = std::ranges::find(
        living.ships, static_cast<ai::Role>(def.ships.front()), &ai::Member::role);
    if (def.playbook && planning_leader != living.ships.end() &&
        !std::exchange(squad.had_planning_leader, true)) {
        squad.leader_state = {static_cast<ShipId>(planning_leader->agent)};
        if (std::exchange(squad.formation->leader, planning_leader->agent) !=
            planning_leader->agent)
            squad.formation->posts.clear();
    }
    if (squad.leader_state &&
        living.find(static_cast<std::uint32_t>(squad.leader_state->leader)) == nullptr)
        squad.leader_state.reset();
    if (living.ships.size() < squad.size) {
        squad.last_loss = world.now;
        raise_event(squad, SquadMachineEvent::Loss);
    }
    if (!squad.leaderless_since && !living.find(squad.formation->leader)) {
        squad.leaderless_since = world.now;
        raise_event(squad, SquadMachineEvent::LeaderLost);
    }
    if (squad.escortee && !find_by_id(world.ships, *squad.escortee)) squad.escortee.reset();
}

FormationId shape_for(const ai::Formation& formation, const SquadParams& params,
                      std::optional<FormationId> wanted) {
    if (formation.chokepoint_phase == ai::ChokepointPhase::GivingWay) return params.waiting;
    return wants_column(formation, params.formation_policy) ? params.file
                                                            : wanted.value_or(params.shape);
}

// Reassigns the slots if the shape or the members have changed. While the squad waits for a new
// leader, the members keep the slots that they had.
void update_slot_assignments(const SquadContext& context, const Assets& assets, FormationId shape,
                             SquadEventsAndMessages& result) {
    SquadMind& squad = context.squad;
    ai::Formation& formation = *squad.formation;
    SquadMemberList members(context.ships.begin(), context.ships.end());
    if (members.size() > 1)
        members.erase_if([&](const ai::Member& ship) {
            return static_cast<ShipId>(ship.agent) == squad.collector;
        });
    const auto removed_count =
        std::erase_if(formation.posts, [&](const ai::Formation::SlotAssignment& slot) {
            return std::ranges::count(members, slot.agent, &ai::Member::agent) == 0;
        });
    if (squad.shape && context.now - squad.shape_changed_at < min_time_in_shape)
        shape = *squad.shape;
    const bool awaits_successor = squad.leaderless_since && context.now - *squad.leaderless_since <
                                                                context.def.params.succession;
    if (awaits_successor && !formation.posts.empty()) return;
    if (removed_count == 0 && !squad.leaderless_since && shape == squad.shape &&
        formation.posts.size() == members.size())
        return;

    const auto leader = formation.leader;
    assign_posts(context.space, formation, assets.formations[shape], members);
    squad.leaderless_since.reset();
    if (formation.leader != leader)
        result.events.emplace_back(
            squad_event::LeaderPromoted{static_cast<ShipId>(*formation.leader)});
    if (std::exchange(squad.shape, shape) == shape) return;
    squad.shape_changed_at = context.now;
    result.events.emplace_back(squad_event::FormationChanged{shape});
}

void move_formation(const SquadContext& context, const LivingMembers& living) {
    SquadMind& squad = context.squad;
    SquadMemberList members;
    for (const ai::Formation::SlotAssignment& slot : squad.formation->posts)
        members.push_back(*living.find(slot.agent));
    AgentContext::MoverList obstacles;
    for (const Mover& solid : context.observer.perception.percept.obstacles)
        obstacles.push_back(
            advanced(context.space, solid,
                     to_seconds(context.now - context.observer.perception.percept.sampled_at)));
    // The formation does not wait for ships that are fighting freely: its anchor follows one of
    // them.
    if (squad.stance == FireStance::Free)
        squad.formation_goal = {.escortee = members.front().mover};
    march(*squad.formation,
          {context.level_map.nav_map, context.level_map.gates, context.def.params.formation_policy,
           context.limits, members, obstacles, context.now, context.update_seconds},
          squad.formation_goal);
}

// Sends any change of stance. At intervals, also sends the enemy's position to the members and a
// confirmation to the escorted ship.
void send_squad_messages(const SquadContext& context, FireStance stance,
                         const MessagingRules& rules, SquadEventsAndMessages& result) {
    SquadMind& squad = context.squad;
    const bool has_grown = context.ships.size() > std::exchange(squad.size, context.ships.size());
    if (std::exchange(squad.stance, stance) != stance || (has_grown && stance != FireStance::Hold))
        result.messages.push_back({message::StanceChange{stance}, MessageAudience::Members});
    if (context.now < squad.next_report_at) return;
    const std::size_t previous_count = result.messages.size();
    if (squad.enemy.latest() >= context.now - rules.repeat - rules.repeat)
        result.messages.push_back(
            {message::EnemyReport{squad.enemy, squad.enemy_seat}, MessageAudience::Members});
    if (squad.escortee)
        result.messages.push_back({message::EscortAccepted{}, MessageAudience::Escortee});
    if (result.messages.size() > previous_count)
        squad.next_report_at = context.now + rules.repeat + rules.repeat;
}

}  // namespace

void update_squad(const World& world, const GameContent& content, const ShipSpatialIndex& index,
                  SquadMind& squad, const MindStore& minds, ai::Signal signal,
                  SquadEventsAndMessages& result) {
    result.events.clear();
    result.messages.clear();
    squad.wants_gate.reset();
    squad.wants_token.reset();
    const LivingMembers living = collect_living_members(world, content, index, squad);
    if (living.ships.empty()) return;
    const SquadDef& def = content.level.squads[squad.def_id];
    update_membership(world, def, squad, living);
    if (squad.leader_state) share_sightings(squad, living.ships, minds, world.space, world.now);

    const SquadDoctrine& doctrine = content.assets.doctrines[def.doctrine];
    const ai::Member* leader = living.find(squad.formation->leader);
    const Mind& observer =
        *find_by_id(minds, static_cast<ShipId>((leader ? *leader : living.ships.front()).agent));
    const ai::UpdateSchedule schedule = update_schedule_of(content, squad.id);
    const SquadContext context{
        .space = world.space,
        .level_map = *world.level_map,
        .now = world.now,
        .update_seconds = tick_seconds * static_cast<float>(schedule.period().count),
        .squad = squad,
        .def = def,
        .ships = living.ships,
        .observer = observer,
        .senses = content.assets.brains[observer.brain].senses,
        .pickup_observer = *find_by_id(minds, pickup_observer_of(living, observer, minds, content)),
        .assets = content.assets,
        .limits = living.limits,
        .strength = index.strength(squad.id),
        .escortee = squad.escortee ? std::optional(mover_of(
                                         *find_by_id(world.ships, *squad.escortee), content))
                                   : std::nullopt,
        .fallback = def.fallback ? std::optional(world.level_point(*def.fallback)) : std::nullopt,
        .separation = separation_from_squads(world, index, squad, def.team),
        .stalemate = world.progress.is_stalemate,
        .is_relax_phase = is_in_relax_phase(world),
        .jammed = !world.players.empty() &&
                  is_jammed(world, content, *find_by_id(world.ships, observer.id)),
        .cunning = difficulty_rules_for(world, content, def.team).cunning,
        .ammo = living.total_ammo / static_cast<float>(living.ships.size())};

    SquadStateMachineHost host{context, doctrine, {.speed = living.limits.speed}};
    const bool may_decide = schedule.is_update_tick(world.now, squad_decision_period,
                                                    static_cast<std::uint32_t>(squad.id));
    if (squad.leader_state && !squad.run.stack.empty() &&
        update_leader(context, content.assets.playbooks[*def.playbook], may_decide, result)) {
        host.stance = FireStance::Free;
    } else {
        if (squad.run.stack.empty() || may_decide) {
            if (const auto change = run_state_machine(host)) result.events.emplace_back(*change);
        }
        ai::update(*doctrine.machine, squad.run, host);
    }
    update_rule_assignments(world, content, squad, context.enemy());
    squad.formation_goal = host.formation_goal;
    squad.formation_goal.signal = signal;

    send_squad_messages(context, host.stance.value_or(FireStance::Hold),
                        content.assets.rules.signals, result);
    update_slot_assignments(context, content.assets,
                            shape_for(*squad.formation, def.params, host.shape), result);
    move_formation(context, living);
    if (squad.formation->chokepoint_phase != ai::ChokepointPhase::No)
        squad.wants_gate = squad.formation->crossing;
}

}  // namespace toroids

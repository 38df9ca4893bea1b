#include "brains/think.hpp"

#include "brains/actions/breaching.hpp"
#include "brains/actions/safe_zone_keeping.hpp"
#include "brains/actions/stuck_recovery.hpp"
#include "brains/actions/travel.hpp"
#include "brains/barks/bark_query.hpp"
#include "brains/facts.hpp"
#include "brains/key_presses.hpp"
#include "brains/planning/decision_maker.hpp"
#include "brains/senses/attention.hpp"
#include "brains/senses/hearing.hpp"
#include "brains/ship_messaging.hpp"
#include "brains/squads/squad_leader.hpp"
#include "brains/squads/squad_rules.hpp"
#include "brains/update_schedule.hpp"
#include "sim/combat/gadgets.hpp"
#include "sim/modes/director.hpp"

namespace toroids {
namespace {

void advance_script(const ThinkContext& agent) {
    if (const ai::Script<ConfiguredAction>* script = agent.active_script())
        ai::play(*script, agent.mutable_mind.decision.script(), agent.mind.decision.facts,
                 agent.now,
                 [&](const ConfiguredAction& action_call) { enter_action(agent, action_call); });
}

// Connects the library's state machine callbacks to this game's actions.
struct ShipStateMachineHost {
    const ThinkContext& agent;
    std::vector<MindEvent>* events = nullptr;  // Only update() emits events.
    Intent intent;

    void enter(ai::StateId state) const {
        const BehaviourDef& behaviour = agent.brain.behaviour(state);
        if (behaviour.action_call) enter_action(agent, *behaviour.action_call);
        if (behaviour.deliberates) start_decision_maker(agent);
        if (behaviour.script) agent.mutable_mind.decision.script() = {};
    }

    void exit(ai::StateId state) const {
        const BehaviourDef& behaviour = agent.brain.behaviour(state);
        if (behaviour.deliberates) stop_decision_maker(agent);
        if (behaviour.action_call) exit_action(agent, *behaviour.action_call);
    }

    void update(ai::StateId state) {
        // The global state's action runs last, and so avoids what is in the way back to the zone.
        if (state == ai::StateId::Global) actions::keep_in_safe_zone(agent, intent);
        // The global state's action still runs afterwards, so the ship still avoids rocks.
        if (const auto to = agent.mind.overrides.forced_destination) {
            if (state != ai::StateId::Global) return;
            const ai::Limits limits = agent.limits(0.8f);
            travel({agent, agent.mutable_mind}, *to,
                   ai::arrive(agent.space, agent.self(), {*to}, limits), limits, intent);
        }
        const BehaviourDef& behaviour = agent.brain.behaviour(state);
        if (behaviour.deliberates && execute_decision(agent, intent, *events)) return;
        const ai::ScriptRun& run = agent.mind.decision.script();
        const bool is_script_running = behaviour.script && !run.is_over(*behaviour.script);
        const auto& action_call =
            is_script_running ? behaviour.script->steps[run.step].action : behaviour.action_call;
        // Only a transition ends a state, so its action is always invoked as if newly started.
        if (action_call) update_action(agent, *action_call, {.started_at = agent.now}, intent);
    }
};

// The player for whom this ship needs an attack token before it attacks. Empty if its enemy is not
// a player, or if the ship is itself a player's.
std::optional<PlayerSeat> seat_needing_token(const Ship& ship, const Mind& mind) {
    return ship.seat ? std::nullopt : mind.perception.enemy_seat;
}

// Applies the percepts whose reaction delay has passed. Returns true if there were any.
bool apply_due_percepts(Mind& mind, Ticks now, Ticks memory_duration,
                        std::vector<MindEvent>& events) {
    bool any_applied = false;
    while (const Percept* percept = mind.perception.pending_percepts.pop(now)) {
        const auto& call_out = percept->call_out;
        if (call_out && (!mind.perception.percept.call_out ||
                         mind.perception.percept.call_out->at != call_out->at))
            events.emplace_back(mind_event::CallOutAnswered{call_out->target});
        mind.perception.percept = *percept;
        mind.perception.watched_enemy = percept->enemy ? percept->enemy->id : ShipId{};
        if (percept->enemy) {
            if (!mind.perception.enemy.seen_since(now - memory_duration))
                events.emplace_back(mind_event::EnemySighted{percept->enemy->id});
            mind.perception.enemy.saw(percept->enemy->mover, percept->sampled_at);
            mind.perception.enemy_seat = percept->enemy_seat;
        }
        any_applied = true;
    }
    return any_applied;
}

// Applies the stimuli whose reaction delay has passed, and raises their state machine events.
void apply_due_stimuli(Mind& mind, Ticks now) {
    constexpr Ticks sight_priority_time{45};
    while (const Stimulus* stimulus = mind.perception.pending_stimuli.pop(now)) {
        if (stimulus->kind == Stimulus::Kind::EnemyDestroyed) {
            mind.perception.enemy = {};
            continue;
        }
        if (!mind.perception.enemy.seen_since(now - sight_priority_time))
            mind.perception.enemy_seat = stimulus->seat;
        mind.perception.enemy.heard_at(stimulus->at, now, sight_priority_time);
        mind.decision.run.raise(static_cast<ai::EventId>(stimulus->kind == Stimulus::Kind::Hit
                                                             ? ShipMachineEvent::Hit
                                                             : ShipMachineEvent::Heard));
    }
}

// Takes a percept, and queues it and any engine noise behind the reaction delay.
void poll_senses(const PerceptionSystem& perception, const Ship& ship, Mind& mind,
                 const SquadAndTokenGrants& coordination) {
    const World& world = perception.world();
    const GameContent& content = perception.content();
    const BrainDef& brain = content.assets.brains[mind.brain];
    auto& pending = mind.perception.pending_percepts;
    const Percept& previous =
        pending.size() == 0 ? mind.perception.percept : pending[pending.size() - 1].second;
    auto [percept, heard] = perception.perceive(
        ship, brain.senses, previous,
        coordination.squad_role ? coordination.squad_role->focus_target : std::nullopt);
    Ticks due = reaction_due_time(world, content, ship, brain.senses);
    if (brain.human) {
        limit_attention(world, brain, ship, mover_of(ship, content), previous, mind, percept);
        due += sample_reaction_jitter(*brain.human, world.now, mind);
    }
    pending.push(percept, due);
    if (heard) mind.perception.pending_stimuli.push({heard->body.at, heard->seat}, due);
}

// Polls the senses if they are due, and applies all that has passed the reaction delay. Returns
// true if a new percept was applied.
bool run_senses(const PerceptionSystem& perception, const Ship& ship, Mind& mind,
                const SquadAndTokenGrants& coordination, std::vector<MindEvent>& events) {
    const World& world = perception.world();
    const GameContent& content = perception.content();
    const SenseParams& senses = content.assets.brains[mind.brain].senses;
    // Apply the due percepts first, to free a place in the delay line for the new one.
    bool has_new_percept = apply_due_percepts(mind, world.now, senses.memory, events);
    if (update_schedule_of(content, ship)
            .is_update_tick(world.now, senses.period, static_cast<std::uint32_t>(ship.id))) {
        poll_senses(perception, ship, mind, coordination);
        has_new_percept =
            apply_due_percepts(mind, world.now, senses.memory, events) || has_new_percept;
    }
    apply_due_stimuli(mind, world.now);
    if (senses.panorama)
        fill_full_arena_view(world, content, ship, mind.perception.full_arena_view.value);
    return has_new_percept;
}

std::optional<ai::StateChange> run_state_machine(const ThinkContext& agent) {
    Mind& mind = agent.mutable_mind;
    const auto result = mind.overrides.holds_state
                            ? std::nullopt
                            : ai::decide(*agent.brain.machine, mind.decision.run,
                                         mind.decision.facts, agent.now, mind.random);
    if (result) {
        ShipStateMachineHost host{agent};
        ai::perform(*result, host);
        mind.decision.last_change = result->change;
    }
    advance_script(agent);
    return result ? std::optional(result->change) : std::nullopt;
}

}  // namespace

const ContentVocabulary& vocabulary() {
    static const ContentVocabulary instance = [] {
        ContentVocabulary built;
        declare_facts(built.ships);
        declare_actions(built.ships);
        declare_squad_facts(built.squads);
        declare_squad_actions(built.squads);
        declare_squad_facts(built.leaders);
        declare_htn_operators(built.leaders);
        built.rulebooks = rule_lexicon();
        built.barks = bark_vocabulary();
        return built;
    }();
    return instance;
}

ThinkContext make_think_context(const World& world, const GameContent& content, const Ship& ship,
                                Mind& mind, const SquadAndTokenGrants& coordination,
                                ai::DebugSink debug) {
    const BrainDef& brain = content.assets.brains[mind.brain];
    const AgentContext context{
        .space = world.space,
        .level_map = *world.level_map,
        .rules = content.assets.rules,
        .now = world.now,
        .update_seconds =
            tick_seconds * static_cast<float>(update_schedule_of(content, ship).period().count),
        .ship = ship,
        .type = type_of(ship, content),
        .brain = brain,
        .senses = brain.senses,
        .mind = mind,
        .coordination = coordination,
        .may_attack = coordination.holds_token || coordination.shares_token ||
                      !seat_needing_token(ship, mind),
        .is_stalemate = world.progress.is_stalemate,
        .is_relax_phase = is_in_relax_phase(world),
        .has_no_player = world.players.empty(),
        .safe_zone = world.duel ? &world.duel->zone : nullptr,
        .cunning = difficulty_rules_for(world, content, ship.team).cunning,
        .debug = debug};
    return {context, mind};
}

Mind create_mind(const World& world, const GameContent& content, const Ship& ship, BrainId brain,
                 Random random) {
    Mind mind{.id = ship.id, .brain = brain, .random = random};
    resample_aim_error(world, content, ship, mind);
    // An `upright` ship always points up, so if it is stationary its wander course is random.
    mind.action_states.edit<ai::Wander>().course =
        type_of(ship, content).handling.upright && ship.body.velocity == Vec2{}
            ? mind.random.angle()
            : angle_of(ship.body.velocity + direction(ship.body.angle));
    run_state_machine(make_think_context(world, content, ship, mind));
    return mind;
}

void think(const PerceptionSystem& perception, const Ship& ship, Mind& mind,
           const SquadAndTokenGrants& coordination, ai::Planner& planner,
           ShipEventsAndMessages& result) {
    const World& world = perception.world();
    const GameContent& content = perception.content();
    result.clear();
    // A ship decides only when a new percept arrives: once per perception period, on a tick that is
    // staggered between ships. It acts on every update.
    const bool has_new_percept = run_senses(perception, ship, mind, coordination, result.events);
    const ThinkContext agent = make_think_context(world, content, ship, mind, coordination);
    if (has_new_percept) {
        update_facts(agent);
        result.state_change = run_state_machine(agent);
        update_decision_maker(agent, planner, result.events);
        result.observed_dodge = actions::observe_dodge(agent, mind.action_states);
        collect_outgoing_messages(agent, result.messages);
    }

    const bool had_no_route = mind.path.navigator.lost_to().has_value();
    Intent intent = act(agent, result.events);
    fire_at_wall_to_breach(agent, intent);
    recover_if_stuck({agent, mind}, intent);
    if (mind.overrides.holds_fire) {
        intent.fire = intent.engaging = false;
        if (intent.gadget_use && is_attack(intent.gadget_use->gadget)) intent.gadget_use.reset();
    }
    if (!had_no_route && mind.path.navigator.lost_to())
        result.events.emplace_back(mind_event::NoRouteFound{});
    mind.output.command = {
        .controls = controls_for(agent, intent),
        .aim = intent.aim,
        .free_aim = intent.free_aim,
        .fire = intent.fire,
        .sprint = intent.sprint,
        .ability = intent.ability,
        .leads_squad = (agent.in_formation() || agent.assignment() != nullptr) &&
                       coordination.squad_role->is_leader,
        .in_manoeuvre =
            intent.in_manoeuvre || (coordination.squad_role && coordination.squad_role->breakable),
        .gadget_use = intent.gadget_use};
    if (agent.brain.human)
        mind.output.command = press_keys(mind.output.command, *agent.brain.human, world.now, mind);
    mind.output.wants_cell = intent.crossing;
    mind.output.wants_token = intent.engaging && !coordination.shares_token
                                  ? seat_needing_token(ship, mind)
                                  : std::nullopt;
}

Intent act(const ThinkContext& agent, std::vector<MindEvent>& events) {
    ShipStateMachineHost host{agent, &events};
    ai::update(*agent.brain.machine, agent.mutable_mind.decision.run, host);
    host.intent.in_manoeuvre =
        std::ranges::any_of(active_behaviours(agent.brain, agent.mind), &BehaviourDef::breakable);
    return host.intent;
}

ai::StateChange force_state(const ThinkContext& agent, ai::StateId state) {
    Mind& mind = agent.mutable_mind;
    const ai::TransitionResult result =
        ai::force(*agent.brain.machine, mind.decision.run, state, agent.now, mind.random);
    ShipStateMachineHost host{agent};
    ai::perform(result, host);
    return mind.decision.last_change = result.change;
}

ai::StateChange shut_down_mind(const World& world, const GameContent& content, const Ship& ship,
                               Mind& mind) {
    const BrainDef& brain = content.assets.brains[mind.brain];
    const ai::TransitionResult result = ai::halt(*brain.machine, mind.decision.run, world.now);
    const ThinkContext agent = make_think_context(world, content, ship, mind);
    ShipStateMachineHost host{agent};
    ai::perform(result, host);
    return result.change;
}

}  // namespace toroids

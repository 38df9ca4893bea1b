#include "brains/think.hpp"

#include "brains/actions/travel.hpp"
#include "brains/barks/bark_query.hpp"
#include "brains/facts.hpp"
#include "brains/planning/decision_maker.hpp"
#include "brains/senses/hearing.hpp"
#include "brains/ship_messaging.hpp"
#include "brains/squads/squad_leader.hpp"
#include "brains/squads/squad_rules.hpp"
#include "brains/update_schedule.hpp"
#include "sim/combat/gadgets.hpp"
#include "sim/modes/director.hpp"

namespace toroids {
namespace {

void play_script(const ThinkContext& s) {
    if (const ai::Script<ActionCall>* script = s.script())
        ai::play(*script, s.mutable_mind.decision.script(), s.mind.decision.facts, s.now,
                 [&](const ActionCall& task) { begin(s, task); });
}

// Connects the library's state machine callbacks to this game's actions.
struct Host {
    const ThinkContext& situation;
    std::vector<MindEvent>* news = nullptr;  // Only update() emits events.
    Intent intent;

    void enter(ai::StateId state) const {
        const BehaviourDef& behaviour = situation.brain.behaviour(state);
        if (behaviour.task) begin(situation, *behaviour.task);
        if (behaviour.deliberates) start_deliberating(situation);
        if (behaviour.script) situation.mutable_mind.decision.script() = {};
    }

    void exit(ai::StateId state) const {
        const BehaviourDef& behaviour = situation.brain.behaviour(state);
        if (behaviour.deliberates) stop_deliberating(situation);
        if (behaviour.task) end(situation, *behaviour.task);
    }

    void update(ai::StateId state) {
        // The global state's action still runs afterwards, so the ship still avoids rocks.
        if (const auto to = situation.mind.overrides.summons) {
            if (state != ai::StateId::Global) return;
            const ai::Limits limits = situation.limits(0.8f);
            travel({situation, situation.mutable_mind}, *to,
                   ai::arrive(situation.torus, situation.self(), {*to}, limits), limits, intent);
        }
        const BehaviourDef& behaviour = situation.brain.behaviour(state);
        if (behaviour.deliberates && carry_out(situation, intent, *news)) return;
        const ai::ScriptRun& run = situation.mind.decision.script();
        const bool performing = behaviour.script && !run.is_over(*behaviour.script);
        const auto& task = performing ? behaviour.script->steps[run.step].action : behaviour.task;
        // Only a transition ends a state, so its action is always invoked as if newly started.
        if (task) perform(situation, *task, {.began = situation.now}, intent);
    }
};

// The player for whom this ship needs an attack token before it attacks. Empty if its enemy is not
// a player, or if the ship is itself a player's.
std::optional<PlayerSeat> seat_at_stake(const Ship& ship, const Mind& mind) {
    return ship.seat ? std::nullopt : mind.perception.enemy_seat;
}

// Applies the percepts whose reaction delay has passed. Returns true if there were any.
bool absorb_sights(Mind& mind, Ticks now, Ticks memory, std::vector<MindEvent>& noticed) {
    bool news = false;
    while (const Percept* percept = mind.perception.seeing.pop(now)) {
        const auto& call = percept->call;
        if (call && (!mind.perception.percept.call || mind.perception.percept.call->at != call->at))
            noticed.emplace_back(mind_event::CallOutAnswered{call->target});
        mind.perception.percept = *percept;
        mind.perception.watching = percept->enemy ? percept->enemy->id : ShipId{};
        if (percept->enemy) {
            if (!mind.perception.enemy.seen_since(now - memory))
                noticed.emplace_back(mind_event::EnemySighted{percept->enemy->id});
            mind.perception.enemy.saw(percept->enemy->mover, percept->taken);
            mind.perception.enemy_seat = percept->enemy_seat;
        }
        news = true;
    }
    return news;
}

// Applies the stimuli whose reaction delay has passed, and raises their state machine events.
void absorb_sounds(Mind& mind, Ticks now) {
    constexpr Ticks sight_outweighs_sound{45};
    while (const Stimulus* stimulus = mind.perception.hearing.pop(now)) {
        if (stimulus->kind == Stimulus::Kind::Gone) {
            mind.perception.enemy = {};
            continue;
        }
        if (!mind.perception.enemy.seen_since(now - sight_outweighs_sound))
            mind.perception.enemy_seat = stimulus->seat;
        mind.perception.enemy.heard_at(stimulus->at, now, sight_outweighs_sound);
        mind.decision.run.raise(static_cast<ai::EventId>(stimulus->kind == Stimulus::Kind::Hit
                                                             ? ShipMachineEvent::Hit
                                                             : ShipMachineEvent::Heard));
    }
}

// Polls the senses if they are due, and applies all that has passed the reaction delay. Returns
// true if a new percept was applied.
bool sense(const PerceptionSystem& surroundings, const Ship& ship, Mind& mind,
           const CoordinationState& briefing, std::vector<MindEvent>& noticed) {
    const World& world = surroundings.world();
    const GameContent& content = surroundings.content();
    const SenseParams& senses = content.assets.brains[mind.brain].senses;
    // Apply the due percepts first, to free a place in the delay line for the new one.
    bool news = absorb_sights(mind, world.now, senses.memory, noticed);
    if (rota_of(content, ship)
            .is_turn(world.now, senses.period, static_cast<std::uint32_t>(ship.id))) {
        const std::size_t waiting = mind.perception.seeing.size();
        const auto [percept, heard] = surroundings.perceive(
            ship, senses,
            waiting == 0 ? mind.perception.percept : mind.perception.seeing[waiting - 1].second,
            briefing.posting ? briefing.posting->quarry : std::nullopt);
        const Ticks due = when_noticed(world, content, ship, senses);
        mind.perception.seeing.push(percept, due);
        if (heard) mind.perception.hearing.push({heard->body.at, heard->seat}, due);
        news = absorb_sights(mind, world.now, senses.memory, noticed) || news;
    }
    absorb_sounds(mind, world.now);
    if (senses.panorama) take_panorama(world, content, ship, mind.perception.panorama.value);
    return news;
}

std::optional<ai::StateChange> decide(const ThinkContext& situation) {
    Mind& mind = situation.mutable_mind;
    const auto passage = mind.overrides.holds_state
                             ? std::nullopt
                             : ai::decide(*situation.brain.machine, mind.decision.run,
                                          mind.decision.facts, situation.now, mind.random);
    if (passage) {
        Host host{situation};
        ai::perform(*passage, host);
        mind.decision.last_change = passage->change;
    }
    play_script(situation);
    return passage ? std::optional(passage->change) : std::nullopt;
}

}  // namespace

const ContentVocabulary& vocabulary() {
    static const ContentVocabulary words = [] {
        ContentVocabulary built;
        declare_facts(built.ships);
        declare_actions(built.ships);
        declare_squad_facts(built.squads);
        declare_squad_actions(built.squads);
        declare_squad_facts(built.leaders);
        declare_manoeuvres(built.leaders);
        built.rulebooks = rule_lexicon();
        built.barks = bark_words();
        return built;
    }();
    return words;
}

ThinkContext situation_of(const World& world, const GameContent& content, const Ship& ship,
                          Mind& mind, const CoordinationState& briefing, ai::DebugSink debug) {
    const BrainDef& brain = content.assets.brains[mind.brain];
    const AgentContext context{
        .torus = world.torus,
        .chart = *world.chart,
        .rules = content.assets.rules,
        .now = world.now,
        .turn_seconds = tick_seconds * static_cast<float>(rota_of(content, ship).period().count),
        .ship = ship,
        .type = type_of(ship, content),
        .brain = brain,
        .senses = brain.senses,
        .mind = mind,
        .briefing = briefing,
        .may_attack = briefing.holds_token || briefing.shares_token || !seat_at_stake(ship, mind),
        .restless = world.progress.restless,
        .respite = is_respite(world),
        .skirmish = world.players.empty(),
        .cunning = handicap(world, content, ship.team).cunning,
        .debug = debug};
    return {context, mind};
}

Mind wake(const World& world, const GameContent& content, const Ship& ship, BrainId brain,
          Random random) {
    Mind mind{.id = ship.id, .brain = brain, .random = random};
    redraw_aim_error(world, content, ship, mind);
    // An `upright` ship always points up, so if it is stationary its wander course is random.
    mind.action_states.edit<ai::Wander>().course =
        type_of(ship, content).handling.upright && ship.body.velocity == Vec2{}
            ? mind.random.angle()
            : angle_of(ship.body.velocity + direction(ship.body.angle));
    decide(situation_of(world, content, ship, mind));
    return mind;
}

void think(const PerceptionSystem& surroundings, const Ship& ship, Mind& mind,
           const CoordinationState& briefing, ai::Planner& planner, ThinkResult& thought) {
    const World& world = surroundings.world();
    const GameContent& content = surroundings.content();
    thought.clear();
    // A ship decides only when a new percept arrives: once per perception period, on a tick that is
    // staggered between ships. It acts on every update.
    const bool news = sense(surroundings, ship, mind, briefing, thought.news);
    const ThinkContext situation = situation_of(world, content, ship, mind, briefing);
    if (news) {
        update_facts(situation);
        thought.change = decide(situation);
        deliberate(situation, planner, thought.news);
        thought.dodge = actions::observe_dodge(situation, mind.action_states);
        speak(situation, thought.dispatches);
    }

    const bool was_lost = mind.path.navigator.lost_to().has_value();
    Intent intent = act(situation, thought.news);
    if (mind.overrides.holds_fire) {
        intent.fire = intent.engaging = false;
        if (intent.use && is_attack(intent.use->gadget)) intent.use.reset();
    }
    if (!was_lost && mind.path.navigator.lost_to())
        thought.news.emplace_back(mind_event::NoRouteFound{});
    mind.will.command = {.controls = controls_for(situation, intent),
                         .aim = intent.aim,
                         .free_aim = intent.free_aim,
                         .fire = intent.fire,
                         .sprint = intent.sprint,
                         .ability = intent.ability,
                         .pennant = (situation.in_formation() || situation.errand() != nullptr) &&
                                    briefing.posting->leads,
                         .manoeuvring = briefing.posting && briefing.posting->breakable,
                         .use = intent.use};
    mind.will.wants_cell = intent.crossing;
    mind.will.wants_token =
        intent.engaging && !briefing.shares_token ? seat_at_stake(ship, mind) : std::nullopt;
}

Intent act(const ThinkContext& situation, std::vector<MindEvent>& news) {
    Host host{situation, &news};
    ai::update(*situation.brain.machine, situation.mutable_mind.decision.run, host);
    return host.intent;
}

ai::StateChange force_state(const ThinkContext& situation, ai::StateId state) {
    Mind& mind = situation.mutable_mind;
    const ai::TransitionResult passage =
        ai::force(*situation.brain.machine, mind.decision.run, state, situation.now, mind.random);
    Host host{situation};
    ai::perform(passage, host);
    return mind.decision.last_change = passage.change;
}

ai::StateChange retire(const World& world, const GameContent& content, const Ship& ship,
                       Mind& mind) {
    const BrainDef& brain = content.assets.brains[mind.brain];
    const ai::TransitionResult passage = ai::halt(*brain.machine, mind.decision.run, world.now);
    const ThinkContext situation = situation_of(world, content, ship, mind);
    Host host{situation};
    ai::perform(passage, host);
    return passage.change;
}

}  // namespace toroids

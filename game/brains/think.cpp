#include "brains/think.hpp"

#include "brains/facts.hpp"
#include "brains/signals.hpp"
#include "brains/squads/council.hpp"
#include "brains/travel.hpp"
#include "toroids/ai/senses/hearing.hpp"
#include "toroids/ai/senses/stagger.hpp"

namespace toroids {
namespace {

void call(const Situation& situation, const Task& task, void (*Action::*hook)(const Situation&)) {
    if (action(task.action).*hook) (action(task.action).*hook)(situation);
}

void play_script(const Situation& s) {
    if (const ai::Script<Task>* script = s.script())
        ai::play(*script, s.mind.script(), s.mind.facts, s.now,
                 [&](const Task& task) { call(s, task, &Action::enter); });
}

// Binds the library's states to this game's actions.
struct Host {
    const Situation& situation;
    Intent intent;

    void enter(ai::StateId state) const {
        const StateBehaviour& behaviour = situation.brain.behaviour(state);
        if (behaviour.task) call(situation, *behaviour.task, &Action::enter);
        if (behaviour.script) situation.mind.script() = {};
    }

    void exit(ai::StateId state) const {
        if (const auto& task = situation.brain.behaviour(state).task)
            call(situation, *task, &Action::exit);
    }

    void update(ai::StateId state) {
        const StateBehaviour& behaviour = situation.brain.behaviour(state);
        const ai::ScriptRun& run = situation.mind.script();
        const bool performing = behaviour.script && !run.is_over(*behaviour.script);
        const auto& task = performing ? behaviour.script->steps[run.step].action : behaviour.task;
        if (task) action(task->action).update(situation, task->settings, intent);
    }
};

// Difficulty sharpens or dulls the player's enemies, and leaves the player's own side alone.
DifficultyRules handicap(const World& world, const Content& content, const Ship& ship) {
    const bool is_enemy = content.level.player && content.level.is_hostile(ship.team);
    return is_enemy ? content.assets.rules.difficulty.at(index_of(world.difficulty))
                    : DifficultyRules{};
}

Ticks when_noticed(const World& world, const Content& content, const Ship& ship,
                   const Senses& senses) {
    return world.now +
           to_ticks(to_seconds(senses.reaction) * handicap(world, content, ship).reaction);
}

void redraw_aim_error(const World& world, const Content& content, const Ship& ship, Mind& mind) {
    const Angle deviation = content.assets.brains[mind.brain].senses.aim_error;
    mind.aim_error = deviation * mind.random.normal(handicap(world, content, ship).aim_error);
}

// The player that this ship would be attacking, if it attacked. Players themselves need no token.
std::optional<Seat> seat_at_stake(const Ship& ship, const Mind& mind) {
    return ship.seat ? std::nullopt : mind.enemy_seat;
}

// Takes in whatever has come through the reaction delay. Returns whether anything did.
bool absorb(Mind& mind, Ticks now) {
    constexpr Ticks sight_outweighs_sound{45};
    bool news = false;
    while (const auto percept = mind.seeing.pop(now)) {
        mind.percept = *percept;
        if (percept->enemy) {
            mind.enemy.saw(percept->enemy->mover, percept->taken);
            mind.enemy_seat = percept->enemy_seat;
        }
        news = true;
    }
    while (const auto stimulus = mind.hearing.pop(now)) {
        if (stimulus->kind == Stimulus::Kind::Gone) {
            mind.enemy = {};
            continue;
        }
        if (!mind.enemy.seen_since(now - sight_outweighs_sound)) mind.enemy_seat = stimulus->seat;
        mind.enemy.heard_at(stimulus->at, now, sight_outweighs_sound);
        mind.run.raise(static_cast<ai::EventId>(
            stimulus->kind == Stimulus::Kind::Hit ? BrainEvent::Hit : BrainEvent::Heard));
    }
    return news;
}

std::optional<ai::StateChange> decide(const Situation& situation) {
    Mind& mind = situation.mind;
    const auto passage =
        ai::decide(*situation.brain.machine, mind.run, mind.facts, situation.now, mind.random);
    if (passage) {
        Host host{situation};
        perform(*passage, host);
        mind.last_change = passage->change;
    }
    play_script(situation);
    return passage ? std::optional(passage->change) : std::nullopt;
}

}  // namespace

const Vocabulary& vocabulary() {
    static const Vocabulary words = [] {
        Vocabulary built;
        declare_facts(built.ships);
        declare_actions(built.ships);
        declare_squad_facts(built.squads);
        declare_tactics(built.squads);
        return built;
    }();
    return words;
}

Situation situation_of(const World& world, const Content& content, const Ship& ship, Mind& mind,
                       const Briefing& briefing, ai::DebugSink debug) {
    const Brain& brain = content.assets.brains[mind.brain];
    return {.torus = world.torus,
            .chart = *world.chart,
            .rules = content.assets.rules,
            .now = world.now,
            .ship = ship,
            .type = type_of(ship, content),
            .brain = brain,
            .senses = brain.senses,
            .mind = mind,
            .briefing = briefing,
            .may_attack = briefing.holds_token || !seat_at_stake(ship, mind),
            .restless = world.progress.restless,
            .debug = debug};
}

Mind wake(const World& world, const Content& content, const Ship& ship, BrainId brain,
          Random random) {
    Mind mind{.id = ship.id, .brain = brain, .random = random};
    redraw_aim_error(world, content, ship, mind);
    // One that cannot face its course has none yet.
    mind.wander.course = type_of(ship, content).handling.upright && ship.body.velocity == Vec2{}
                             ? mind.random.angle()
                             : angle_of(ship.body.velocity + direction(ship.body.angle));
    decide(situation_of(world, content, ship, mind));
    return mind;
}

Thought think(const Surroundings& surroundings, const Ship& ship, Mind& mind,
              const Briefing& briefing) {
    const World& world = surroundings.world();
    const Content& content = surroundings.content();
    const Brain& brain = content.assets.brains[mind.brain];

    if (ai::is_turn(world.now, brain.senses.period, static_cast<std::uint32_t>(ship.id))) {
        const Ticks due = when_noticed(world, content, ship, brain.senses);
        const Percept& latest =
            mind.seeing.waiting.empty() ? mind.percept : mind.seeing.waiting.back().second;
        mind.seeing.push(surroundings.perceive(ship, brain.senses, latest), due);
        if (const Ship* heard = surroundings.listen(ship, brain.senses))
            mind.hearing.push({heard->body.at, heard->seat}, due);
    }
    // It decides when a new look round reaches it: once a period, and on its own tick.
    const bool news = absorb(mind, world.now);
    const Situation situation = situation_of(world, content, ship, mind, briefing);
    Thought thought;
    if (news) {
        update_facts(situation);
        thought.change = decide(situation);
        thought.dispatches = speak(situation);
    }

    const Intent intent = act(situation);
    thought.command = {.controls = controls_for(situation, intent),
                       .aim = intent.aim,
                       .fire = intent.fire,
                       .ability = intent.ability,
                       .pennant = situation.in_formation() && briefing.posting->leads};
    thought.wants_cell = intent.crossing;
    if (intent.engaging) thought.wants_token = seat_at_stake(ship, mind);
    return thought;
}

Intent act(const Situation& situation) {
    Host host{situation};
    ai::update(*situation.brain.machine, situation.mind.run, host);
    return host.intent;
}

void notice(const World& world, const Content& content, const Ship& ship, Mind& mind,
            const Events& events) {
    const Senses& senses = content.assets.brains[mind.brain].senses;
    const Ticks due = when_noticed(world, content, ship, senses);
    for (const Event& event : events) {
        if (const auto* shot = std::get_if<event::Fired>(&event)) {
            if (shot->ship.ship == ship.id) redraw_aim_error(world, content, ship, mind);
            // Leave room in the line: in a din, a hit must still get through.
            const bool has_room = mind.hearing.waiting.size() < Mind::senses_in_flight / 2;
            if (has_room && shot->ship.team != ship.team &&
                ai::hears(world.torus, ship.body.at, senses.hearing, {shot->at})) {
                mind.hearing.push({shot->at, shot->ship.seat}, due);
            }
        } else if (const auto* hit = std::get_if<event::ShipHit>(&event);
                   hit && hit->ship.ship == ship.id) {
            // A hit gives away whoever dealt it, however far off.
            const Ship* attacker =
                hit->blow.source ? find_by_id(world.ships, hit->blow.source->ship) : nullptr;
            if (attacker && attacker->team != ship.team)
                mind.hearing.push({attacker->body.at, attacker->seat, Stimulus::Kind::Hit}, due);
        } else if (const auto* death = std::get_if<event::ShipDestroyed>(&event)) {
            if (mind.percept.enemy && mind.percept.enemy->id == death->wreck.id)
                mind.hearing.push({death->wreck.body.at, death->wreck.seat, Stimulus::Kind::Gone},
                                  due);
        }
    }
}

ai::StateChange retire(const World& world, const Content& content, const Ship& ship, Mind& mind) {
    const Brain& brain = content.assets.brains[mind.brain];
    const ai::Passage passage = ai::halt(*brain.machine, mind.run, world.now);
    const Situation situation = situation_of(world, content, ship, mind);
    Host host{situation};
    perform(passage, host);
    return passage.change;
}

}  // namespace toroids

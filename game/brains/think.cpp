#include "brains/think.hpp"

#include "brains/facts.hpp"
#include "toroids/ai/senses/hearing.hpp"
#include "toroids/ai/senses/stagger.hpp"

namespace toroids {
namespace {

// Binds the library's states to this game's actions.
struct Host {
    const Situation& situation;
    const Brain& brain;
    Intent intent;

    void enter(ai::StateId state) const { call(state, &Action::enter); }
    void exit(ai::StateId state) const { call(state, &Action::exit); }
    void update(ai::StateId state) {
        const StateBehaviour& behaviour = brain.behaviour(state);
        if (behaviour.action)
            action(*behaviour.action).update(situation, behaviour.settings, intent);
    }

    void call(ai::StateId state, void (*Action::*hook)(const Situation&)) const {
        const auto id = brain.behaviour(state).action;
        if (id && action(*id).*hook) (action(*id).*hook)(situation);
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

std::optional<ai::StateChange> decide(const Situation& situation, const Brain& brain) {
    Mind& mind = situation.mind;
    const auto passage =
        ai::decide(*brain.machine, mind.run, mind.facts, situation.now, mind.random);
    if (!passage) return std::nullopt;
    Host host{situation, brain};
    perform(*passage, host);
    mind.last_change = passage->change;
    return passage->change;
}

}  // namespace

const Vocabulary& vocabulary() {
    static const Vocabulary words = [] {
        Vocabulary built;
        declare_facts(built);
        declare_actions(built);
        return built;
    }();
    return words;
}

Situation situation_of(const World& world, const Content& content, const Ship& ship, Mind& mind,
                       bool holds_token, ai::DebugSink debug) {
    return {.torus = world.torus,
            .now = world.now,
            .ship = ship,
            .type = type_of(ship, content),
            .senses = content.assets.brains[mind.brain].senses,
            .mind = mind,
            .may_attack = holds_token || !seat_at_stake(ship, mind),
            .restless = world.progress.restless,
            .debug = debug};
}

Mind wake(const World& world, const Content& content, const Ship& ship, BrainId brain,
          Random random) {
    Mind mind{.id = ship.id, .brain = brain, .random = random};
    redraw_aim_error(world, content, ship, mind);
    decide(situation_of(world, content, ship, mind, false), content.assets.brains[brain]);
    return mind;
}

Thought think(const Surroundings& surroundings, const Ship& ship, Mind& mind, bool holds_token) {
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
    const Situation situation = situation_of(world, content, ship, mind, holds_token);
    Thought thought;
    if (news) {
        update_facts(situation);
        thought.change = decide(situation, brain);
    }

    const Intent intent = act(situation, brain);
    thought.command = {.controls = ai::drive(situation.type.handling.motor, ship.body.angle,
                                             intent.steering, intent.face, tick_seconds),
                       .aim = intent.aim,
                       .fire = intent.fire,
                       .ability = intent.ability};
    if (intent.engaging) thought.wants_token = seat_at_stake(ship, mind);
    return thought;
}

Intent act(const Situation& situation, const Brain& brain) {
    Host host{situation, brain};
    ai::update(*brain.machine, situation.mind.run, host);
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
    const Situation situation = situation_of(world, content, ship, mind, false);
    Host host{situation, brain};
    perform(passage, host);
    return passage.change;
}

}  // namespace toroids

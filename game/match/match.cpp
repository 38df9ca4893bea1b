#include "match/match.hpp"

#include "brains/senses/hearing.hpp"
#include "brains/squads/squad_rules.hpp"
#include "brains/think.hpp"
#include "match/message_delivery.hpp"
#include "match/radio.hpp"
#include "match/tick_scratch.hpp"
#include "sim/spawning/squad_spawning.hpp"

namespace toroids {
namespace {

template <class Strength>
void create_squad_minds(Match& match, Strength strength) {
    std::size_t index = 0;
    for (const SquadState& squad_state : match.world.squads) {
        while (index < match.squads.size() && match.squads[index].id < squad_state.id) ++index;
        const bool has_mind =
            index < match.squads.size() && match.squads[index].id == squad_state.id;
        if (has_mind || strength(squad_state) == 0) continue;
        SquadMind squad{squad_state.id, squad_state.def_id,
                        match.dispatcher.registry.add(squad_state.id), match.random.fork()};
        squad.rule_assignments.reserve(static_cast<std::size_t>(squad_state.full_size));
        squad.roster.reserve(static_cast<std::size_t>(squad_state.full_size));
        squad.rule_random = Random{~squad.random.state}.fork();
        match.squads.insert(match.squads.begin() + static_cast<std::ptrdiff_t>(index),
                            std::move(squad));
    }
}

void create_ship_mind(Match& match, const Ship& ship, TickReport& report) {
    const auto brain = ship.seat ? brain_of(match.pilots[index_of(*ship.seat)])
                                 : ship.brain.value_or(type_of(ship, *match.content).brain);
    if (!brain || find_by_id(match.minds, ship.id)) return;
    Mind mind = create_mind(match.world, *match.content, ship, *brain, match.random.fork());
    mind.messaging.address = match.dispatcher.registry.add(ship.id);
    if (ship.squad) match.dispatcher.subscribe(topic_of(*ship.squad), mind.messaging.address);
    const ai::StateChange change = mind.decision.last_change;
    match.minds.add(std::move(mind));
    report.state_traces.push_back({ship.identity(), *brain, change});
    bark_triggers_of(match).on_event(ship, match.content->assets.brains[*brain], change);
}

void remove_empty_squad_minds(Match& match, const ShipSpatialIndex& index) {
    std::erase_if(match.squads, [&](const SquadMind& squad) {
        const bool is_empty = index.strength(squad.id) == 0;
        if (is_empty) match.dispatcher.leave(squad.address);
        return is_empty;
    });
}

}  // namespace

TickScratch& LazyTickScratch::get(const World& world, const GameContent& content) {
    if (!scratch_) scratch_ = std::make_shared<TickScratch>(world, content);
    return *scratch_;
}

void TickReport::clear() {
    events.clear();
    state_traces.clear();
    label_traces.clear();
    mind_traces.clear();
    squad_traces.clear();
    radio_traces.clear();
    timings = {};
}

Match start_match(std::shared_ptr<const GameContent> content, const MatchSetup& setup,
                  const AutopilotsBySeat& pilots, TickReport& report) {
    World world = create_world(*content, setup, report.events);
    Match match{.content = std::move(content),
                .world = std::move(world),
                .random = Random{~setup.seed}.fork()};
    match.pilots.assign(pilots.begin(), pilots.begin() + std::ssize(match.world.players));
    match.dodge_models.resize(match.world.players.size());
    match.radio.channel.random = Random{setup.seed + 1}.fork().fork();
    create_missing_minds(match, report);
    for (const Event& event : report.events) bark_triggers_of(match).on_event(event);
    return match;
}

void tick(Match& match, std::span<const Command> seat_commands, TickReport& report) {
    advance(match, think(match, seat_commands, report), report);
}

void advance(Match& match, std::span<const Command> commands, TickReport& report) {
    const World& world = match.world;
    const GameContent& content = *match.content;
    TickScratch& scratch = match.scratch.get(world, content);
    Events& events = scratch.events;
    events.clear();
    step(match.world, content, commands, match.relay_commands, events, report.timings,
         scratch.step);
    match.relay_commands.clear();
    const ShipSpatialIndex& index = scratch.step.ship_index;

    SmallVector<const event::ShipDestroyed*, 32> destroyed;
    for (const Event& event : events) {
        if (const auto* death = std::get_if<event::ShipDestroyed>(&event)) {
            remove_mind(match, death->wreck, report);
            destroyed.push_back(death);
        }
        if (const auto* exit = std::get_if<event::ShipLeft>(&event))
            remove_mind(match, exit->ship, report);
    }
    for (SquadMind& squad : match.squads) {
        scratch.squad_events.clear();
        apply_rules(world, content, index, squad, destroyed, match.relay_commands,
                    scratch.squad_events);
        publish_squad_events(match, squad, scratch.squad_events, report);
    }
    remove_empty_squad_minds(match, index);
    report.timings.end("squads' rules");

    dispatch_stimuli(world, content, index, match.minds, events, scratch.listeners);
    create_squad_minds(match, [&](const SquadState& squad) { return index.strength(squad.id); });
    for (const Event& event : events) {
        const auto* spawned = std::get_if<event::ShipSpawned>(&event);
        if (const Ship* ship = spawned ? find_by_id(world.ships, spawned->ship.ship) : nullptr)
            create_ship_mind(match, *ship, report);
    }
    for (const Event& event : events) {
        if (const auto* order = std::get_if<event::SquadOrdered>(&event))
            send_message(match, *order);
        bark_triggers_of(match).on_event(event);
    }
    report.timings.end("hearing");
    update_radio(match, report);
    report.timings.end("radio");
    report.events.insert(report.events.end(), events.begin(), events.end());
}

void create_missing_minds(Match& match, TickReport& report) {
    create_squad_minds(match,
                       [&](const SquadState& squad) { return strength_of(match.world, squad); });
    for (const Ship& ship : match.world.ships) create_ship_mind(match, ship, report);
}

void remove_mind(Match& match, const Ship& ship, TickReport& report) {
    Mind* mind = find_by_id(match.minds, ship.id);
    if (!mind) return;
    report.state_traces.push_back(
        {ship.identity(), mind->brain, shut_down_mind(match.world, *match.content, ship, *mind)});
    match.dispatcher.leave(mind->messaging.address);
    match.minds.remove(ship.id);
}

void set_pilot(Match& match, PlayerSeat seat, std::optional<Autopilot> pilot, TickReport& report) {
    match.pilots.at(index_of(seat)) = pilot;
    if (const Ship* ship = match.world.player_ship(seat)) remove_mind(match, *ship, report);
    create_missing_minds(match, report);
}

}  // namespace toroids

#include "match/match.hpp"

#include "brains/senses/hearing.hpp"
#include "brains/squads/squad_rules.hpp"
#include "brains/think.hpp"
#include "match/message_delivery.hpp"
#include "match/radio.hpp"
#include "match/tick_scratch.hpp"
#include "sim/world/squad_state.hpp"

namespace toroids {
namespace {

template <class Strength>
void wake_squads(Match& match, Strength strength) {
    std::size_t place = 0;
    for (const SquadState& muster : match.world.squads) {
        while (place < match.squads.size() && match.squads[place].id < muster.id) ++place;
        const bool is_awake = place < match.squads.size() && match.squads[place].id == muster.id;
        if (is_awake || strength(muster) == 0) continue;
        SquadMind squad{muster.id, muster.plan, match.mail.registry.add(muster.id),
                        match.random.fork()};
        squad.chores.reserve(static_cast<std::size_t>(muster.full));
        squad.roster.reserve(static_cast<std::size_t>(muster.full));
        squad.rule_random = Random{~squad.random.state}.fork();
        match.squads.insert(match.squads.begin() + static_cast<std::ptrdiff_t>(place),
                            std::move(squad));
    }
}

void wake_ship(Match& match, const Ship& ship, TickReport& report) {
    const auto brain = ship.seat ? match.pilots[index_of(*ship.seat)]
                                 : ship.brain.value_or(type_of(ship, *match.content).brain);
    if (!brain || find_by_id(match.minds, ship.id)) return;
    Mind mind = wake(match.world, *match.content, ship, *brain, match.random.fork());
    mind.messaging.address = match.mail.registry.add(ship.id);
    if (ship.squad) match.mail.subscribe(topic_of(*ship.squad), mind.messaging.address);
    const ai::StateChange change = mind.decision.last_change;
    match.minds.add(std::move(mind));
    report.traces.push_back({ship.owner(), *brain, change});
    prompter_of(match).note(ship, match.content->assets.brains[*brain], change);
}

void disband_lost_squads(Match& match, const ShipIndex& census) {
    std::erase_if(match.squads, [&](const SquadMind& squad) {
        const bool is_lost = census.strength(squad.id) == 0;
        if (is_lost) match.mail.leave(squad.address);
        return is_lost;
    });
}

}  // namespace

TickScratch& LazyTickScratch::get(const World& world, const GameContent& content) {
    if (!made_) made_ = std::make_shared<TickScratch>(world, content);
    return *made_;
}

void TickReport::clear() {
    events.clear();
    traces.clear();
    mind_traces.clear();
    squad_traces.clear();
    radio.clear();
    laps = {};
}

Match start_match(std::shared_ptr<const GameContent> content, const MatchSetup& setup,
                  const SeatPilots& pilots, TickReport& report) {
    World world = create_world(*content, setup, report.events);
    Match match{.content = std::move(content),
                .world = std::move(world),
                .random = Random{~setup.seed}.fork()};
    match.pilots.assign(pilots.begin(), pilots.begin() + std::ssize(match.world.players));
    match.habits.resize(match.world.players.size());
    match.radio.channel.random = Random{setup.seed + 1}.fork().fork();
    wake_minds(match, report);
    for (const Event& event : report.events) prompter_of(match).note(event);
    return match;
}

void tick(Match& match, std::span<const Command> seats, TickReport& report) {
    advance(match, think(match, seats, report), report);
}

void advance(Match& match, std::span<const Command> commands, TickReport& report) {
    const World& world = match.world;
    const GameContent& content = *match.content;
    TickScratch& work = match.workspace.get(world, content);
    Events& events = work.events;
    events.clear();
    step(match.world, content, commands, match.directives, events, report.laps, work.step);
    match.directives.clear();
    const ShipIndex& census = work.step.census;

    SmallVector<const event::ShipDestroyed*, 32> fallen;
    for (const Event& event : events) {
        if (const auto* death = std::get_if<event::ShipDestroyed>(&event)) {
            retire_mind(match, death->wreck, report);
            fallen.push_back(death);
        }
        if (const auto* exit = std::get_if<event::ShipLeft>(&event))
            retire_mind(match, exit->ship, report);
    }
    for (SquadMind& squad : match.squads) {
        work.squad_news.clear();
        apply_rules(world, content, census, squad, fallen, match.directives, work.squad_news);
        publish(match, squad, work.squad_news, report);
    }
    disband_lost_squads(match, census);
    report.laps.end("squads' rules");

    notice(world, content, census, match.minds, events, work.ears);
    wake_squads(match, [&](const SquadState& squad) { return census.strength(squad.id); });
    for (const Event& event : events) {
        const auto* birth = std::get_if<event::ShipSpawned>(&event);
        if (const Ship* ship = birth ? find_by_id(world.ships, birth->ship.ship) : nullptr)
            wake_ship(match, *ship, report);
    }
    for (const Event& event : events) {
        if (const auto* order = std::get_if<event::SquadOrdered>(&event)) post(match, *order);
        prompter_of(match).note(event);
    }
    report.laps.end("hearing");
    run_radio(match, report);
    report.laps.end("radio");
    report.events.insert(report.events.end(), events.begin(), events.end());
}

void wake_minds(Match& match, TickReport& report) {
    wake_squads(match, [&](const SquadState& squad) { return strength_of(match.world, squad); });
    for (const Ship& ship : match.world.ships) wake_ship(match, ship, report);
}

void retire_mind(Match& match, const Ship& ship, TickReport& report) {
    Mind* mind = find_by_id(match.minds, ship.id);
    if (!mind) return;
    report.traces.push_back(
        {ship.owner(), mind->brain, retire(match.world, *match.content, ship, *mind)});
    match.mail.leave(mind->messaging.address);
    match.minds.remove(ship.id);
}

void set_pilot(Match& match, PlayerSeat seat, std::optional<BrainId> pilot, TickReport& report) {
    match.pilots.at(index_of(seat)) = pilot;
    if (const Ship* ship = match.world.ship_in(seat)) retire_mind(match, *ship, report);
    wake_minds(match, report);
}

}  // namespace toroids

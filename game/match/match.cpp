#include "match/match.hpp"

#include "brains/hearing.hpp"
#include "brains/outfitter.hpp"
#include "brains/rota.hpp"
#include "brains/squads/standing.hpp"
#include "brains/think.hpp"
#include "match/mail.hpp"
#include "match/radio.hpp"
#include "match/workspace.hpp"
#include "sim/director.hpp"
#include "sim/gadgets.hpp"
#include "sim/musters.hpp"

namespace toroids {
namespace {

// Ships and squads draw their ids from one counter, so the library can take both as agents.
template <class Id>
std::uint32_t agent_of(Id id) {
    return static_cast<std::uint32_t>(id);
}

template <class Strength>
void wake_squads(Match& match, Strength strength) {
    std::size_t place = 0;
    for (const Muster& muster : match.world.squads) {
        while (place < match.squads.size() && match.squads[place].id < muster.id) ++place;
        const bool is_awake = place < match.squads.size() && match.squads[place].id == muster.id;
        if (is_awake || strength(muster) == 0) continue;
        Squad squad{muster.id, muster.plan, match.mail.registry.add(muster.id),
                    match.random.fork()};
        squad.chores.reserve(static_cast<std::size_t>(muster.full));
        squad.roster.reserve(static_cast<std::size_t>(muster.full));
        squad.rule_random = Random{~squad.random.state}.fork();
        match.squads.insert(match.squads.begin() + static_cast<std::ptrdiff_t>(place),
                            std::move(squad));
    }
}

void wake_ship(Match& match, const Ship& ship, Report& report) {
    const auto brain = ship.seat ? match.pilots[index_of(*ship.seat)]
                                 : ship.brain.value_or(type_of(ship, *match.content).brain);
    if (!brain || find_by_id(match.minds, ship.id)) return;
    Mind mind = wake(match.world, *match.content, ship, *brain, match.random.fork());
    mind.address = match.mail.registry.add(ship.id);
    if (ship.squad) match.mail.subscribe(topic_of(*ship.squad), mind.address);
    const ai::StateChange change = mind.last_change;
    match.minds.add(std::move(mind));
    report.traces.push_back({ship.owner(), *brain, change});
    prompter_of(match).note(ship, match.content->assets.brains[*brain], change);
}

void disband_lost_squads(Match& match, const Census& census) {
    std::erase_if(match.squads, [&](const Squad& squad) {
        const bool is_lost = census.strength(squad.id) == 0;
        if (is_lost) match.mail.leave(squad.address);
        return is_lost;
    });
}

const Squad* squad_of(const Match& match, const Ship& ship) {
    return ship.squad ? find_by_id(match.squads, *ship.squad) : nullptr;
}

// Either may be null.
Briefing brief(const Match& match, const Ship& ship, const Mind* mind, const Squad* squad) {
    return {
        match.tokens.holds(agent_of(ship.id)), match.claims.signal(agent_of(ship.id)),
        squad ? posting_of(*squad, *match.content, ship.id) : std::nullopt,
        squad != nullptr && match.tokens.holds(agent_of(squad->id)),
        mind != nullptr && mind->enemy_seat ? &match.habits[index_of(*mind->enemy_seat)] : nullptr};
}

void publish(Match& match, const Squad& squad, std::span<const SquadNews> all, Report& report) {
    for (const SquadNews& news : all) {
        prompter_of(match).note(squad, news);
        report.squad_traces.push_back({squad.id, squad.plan, match.world.now, news});
    }
}

void lead_squads(Match& match, Workspace& work, Report& report) {
    const Content& content = *match.content;
    SquadThought& thought = work.squad_thought;
    for (Squad& squad : match.squads) {
        const std::uint32_t agent = agent_of(squad.id);
        if (rota_of(content, squad.id).is_visited(match.world.now)) {
            lead(match.world, content, work.surroundings.census(), squad, match.minds,
                 match.claims.signal(agent), thought);
            publish(match, squad, thought.news, report);
            for (const Dispatch& dispatch : thought.dispatches) post(match, squad, dispatch);
        }
        if (squad.wants_token)
            work.requests.tokens.push_back({agent, agent_of(*squad.wants_token)});
        if (squad.wants_gate)
            work.requests.claims.push_back(
                {agent, agent_of(content.level.squads[squad.plan].team), *squad.wants_gate});
    }
}

void take_turn(Match& match, const Ship& ship, Mind& mind, const Squad* squad, Workspace& work,
               Report& report) {
    Thought& thought = work.thought;
    think(work.surroundings, ship, mind, brief(match, ship, &mind, squad), match.planner, thought);
    const Brain& brain = match.content->assets.brains[mind.brain];
    if (thought.change) {
        prompter_of(match).note(ship, brain, *thought.change);
        report.traces.push_back({ship.owner(), mind.brain, *thought.change});
    }
    for (const MindNews& news : thought.news) {
        prompter_of(match).note(ship, brain, news);
        report.mind_traces.push_back({ship.owner(), mind.brain, match.world.now, news});
    }
    for (const Dispatch& dispatch : thought.dispatches)
        post(match, work.surroundings.census(), ship, dispatch);
    if (thought.dodge) work.requests.dodges.push_back(*thought.dodge);
}

void file_requests(const World& world, std::size_t index, const Will& will, Requests& requests) {
    const Ship& ship = world.ships[index];
    if (will.wants_token) {
        requests.attackers.push_back(index);
        requests.tokens.push_back({agent_of(ship.id), agent_of(*will.wants_token),
                                   ship.gun.is_attacking() || ship.working});
    }
    if (const auto crossing = will.wants_cell) {
        requests.claims.push_back(
            {agent_of(ship.id), agent_of(ship.team), *crossing,
             crossing->distance(world.torus, world.chart->gates, ship.body.at),
             will.command.pennant});
    }
}

// Gives each ship its command. The ships and the minds are in the same order.
void run_minds(Match& match, std::span<const Command> seats, Workspace& work, Report& report) {
    const World& world = match.world;
    const Content& content = *match.content;
    const auto has_turn = [&](std::size_t i) {
        return rota_of(content, world.ships[i]).is_visited(world.now);
    };
    work.commands.resize(world.ships.size());
    std::size_t next_mind = 0;
    const Squad* squad = nullptr;
    for (std::size_t i = 0; i < world.ships.size(); ++i) {
        const Ship& ship = world.ships[i];
        Command& command = work.commands[i];
        const bool is_given = ship.seat && index_of(*ship.seat) < seats.size();
        if (next_mind == match.minds.size() || match.minds.ship(next_mind) != ship.id) {
            command = is_given ? seats[index_of(*ship.seat)] : Command{};
            continue;
        }
        if (next_mind + 12 < match.minds.size()) match.minds.at(next_mind + 12).prefetch_tick();
        if (next_mind + 1 < match.minds.size() && has_turn(i + 1))
            match.minds.at(next_mind + 1).prefetch_turn();
        Mind& mind = match.minds.at(next_mind++);
        if (has_turn(i)) {
            if (squad == nullptr || squad->id != ship.squad) squad = squad_of(match, ship);
            take_turn(match, ship, mind, squad, work, report);
        }
        command = mind.will.command;
        command.call_out = is_given && seats[index_of(*ship.seat)].call_out;
        if (ship.seat)
            command.pick =
                choose_upgrade(world.players[index_of(*ship.seat)], content.assets.upgrades);
        file_requests(world, i, mind.will, work.requests);
    }
}

void settle(Match& match, const Requests& requests, std::span<Command> commands) {
    const World& world = match.world;
    const Rules& rules = match.content->assets.rules;
    match.claims.settle(requests.claims, rules.terrain.gate_cell, rules.terrain.gate_turn,
                        world.now);

    match.tokens.settle(requests.tokens, tokens_for_each_player(world, rules),
                        rules.pacing.token_turn, world.now);
    for (const std::size_t i : requests.attackers) {
        if (match.tokens.holds(agent_of(world.ships[i].id))) continue;
        commands[i].fire = false;
        if (commands[i].use && is_attack(commands[i].use->gadget)) commands[i].use.reset();
    }
    for (const auto& [seat, speed] : requests.dodges) match.habits[index_of(seat)].observe(speed);
}

}  // namespace

Workspace& LazyWorkspace::get(const World& world, const Content& content) {
    if (!made_) made_ = std::make_shared<Workspace>(world, content);
    return *made_;
}

void Report::clear() {
    events.clear();
    traces.clear();
    mind_traces.clear();
    squad_traces.clear();
    radio.clear();
    laps = {};
}

Match start_match(std::shared_ptr<const Content> content, const Setup& setup, const Pilots& pilots,
                  Report& report) {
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

void tick(Match& match, std::span<const Command> seats, Report& report) {
    advance(match, think(match, seats, report), report);
}

std::span<const Command> think(Match& match, std::span<const Command> seats, Report& report) {
    const World& world = match.world;
    Workspace& work = match.workspace.get(world, *match.content);
    work.requests.clear();
    deliver_mail(match, report);
    report.laps.end("mail");
    work.surroundings.update(world, *match.content);
    lead_squads(match, work, report);
    report.laps.end("squads");

    run_minds(match, seats, work, report);
    report.laps.end("minds");
    settle(match, work.requests, work.commands);
    report.laps.end("tokens and claims");
    return work.commands;
}

void advance(Match& match, std::span<const Command> commands, Report& report) {
    const World& world = match.world;
    const Content& content = *match.content;
    Workspace& work = match.workspace.get(world, content);
    Events& events = work.events;
    events.clear();
    step(match.world, content, commands, match.directives, events, report.laps, work.step);
    match.directives.clear();
    const Census& census = work.step.census;

    SmallVector<const event::ShipDestroyed*, 32> fallen;
    for (const Event& event : events) {
        if (const auto* death = std::get_if<event::ShipDestroyed>(&event)) {
            retire_mind(match, death->wreck, report);
            fallen.push_back(death);
        }
        if (const auto* exit = std::get_if<event::Left>(&event))
            retire_mind(match, exit->ship, report);
    }
    for (Squad& squad : match.squads) {
        work.squad_news.clear();
        apply_rules(world, content, census, squad, fallen, match.directives, work.squad_news);
        publish(match, squad, work.squad_news, report);
    }
    disband_lost_squads(match, census);
    report.laps.end("squads' rules");

    notice(world, content, census, match.minds, events, work.ears);
    wake_squads(match, [&](const Muster& squad) { return census.strength(squad.id); });
    for (const Event& event : events) {
        const auto* birth = std::get_if<event::ShipSpawned>(&event);
        if (const Ship* ship = birth ? find_by_id(world.ships, birth->ship.ship) : nullptr)
            wake_ship(match, *ship, report);
    }
    for (const Event& event : events) {
        if (const auto* order = std::get_if<event::Told>(&event)) post(match, *order);
        prompter_of(match).note(event);
    }
    report.laps.end("hearing");
    run_radio(match, report);
    report.laps.end("radio");
    report.events.insert(report.events.end(), events.begin(), events.end());
}

void wake_minds(Match& match, Report& report) {
    wake_squads(match, [&](const Muster& squad) { return strength_of(match.world, squad); });
    for (const Ship& ship : match.world.ships) wake_ship(match, ship, report);
}

void retire_mind(Match& match, const Ship& ship, Report& report) {
    Mind* mind = find_by_id(match.minds, ship.id);
    if (!mind) return;
    report.traces.push_back(
        {ship.owner(), mind->brain, retire(match.world, *match.content, ship, *mind)});
    match.mail.leave(mind->address);
    match.minds.remove(ship.id);
}

void set_pilot(Match& match, Seat seat, std::optional<BrainId> pilot, Report& report) {
    match.pilots.at(index_of(seat)) = pilot;
    if (const Ship* ship = match.world.ship_in(seat)) retire_mind(match, *ship, report);
    wake_minds(match, report);
}

Briefing briefing_of(const Match& match, const Ship& ship) {
    return brief(match, ship, find_by_id(match.minds, ship.id), squad_of(match, ship));
}

}  // namespace toroids

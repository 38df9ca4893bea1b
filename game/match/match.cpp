#include "match/match.hpp"

#include "brains/outfitter.hpp"
#include "brains/squads/standing.hpp"
#include "brains/think.hpp"
#include "match/mail.hpp"
#include "match/radio.hpp"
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

void disband_lost_squads(Match& match) {
    const auto is_lost = [&](const Squad& squad) {
        const Muster* muster = find_by_id(match.world.squads, squad.id);
        return muster == nullptr || strength_of(match.world, *muster) == 0;
    };
    for (const Squad& squad : match.squads) {
        if (is_lost(squad)) match.mail.leave(squad.address);
    }
    std::erase_if(match.squads, is_lost);
}

// What this tick's thinking has asked for.
struct Requests {
    std::vector<ai::TokenRequest> tokens;
    std::vector<std::size_t> attackers;  // the ships that asked for those, by index
    std::vector<ai::ClaimRequest> claims;
    std::vector<std::pair<Seat, float>> dodges;
};

void publish(Match& match, const Squad& squad, std::span<const SquadNews> all, Report& report) {
    for (const SquadNews& news : all) {
        prompter_of(match).note(squad, news);
        report.squad_traces.push_back({squad.id, squad.plan, match.world.now, news});
    }
}

void lead_squads(Match& match, Requests& requests, Report& report) {
    for (Squad& squad : match.squads) {
        const SquadThought thought = lead(match.world, *match.content, squad, match.minds,
                                          match.claims.signal(agent_of(squad.id)));
        const SquadPlan& plan = match.content->level.squads[squad.plan];
        publish(match, squad, thought.news, report);
        if (thought.wants_token)
            requests.tokens.push_back({agent_of(squad.id), agent_of(*thought.wants_token)});
        for (const Dispatch& dispatch : thought.dispatches) post(match, squad, dispatch);
        if (thought.crossing)
            requests.claims.push_back({agent_of(squad.id), agent_of(plan.team), *thought.crossing});
    }
}

// Passes on all of a ship's thought but its command.
void hear_out(Match& match, const Ship& ship, BrainId brain, const Thought& thought,
              Requests& requests, Report& report) {
    const World& world = match.world;
    const Brain& definition = match.content->assets.brains[brain];
    if (thought.change) {
        prompter_of(match).note(ship, definition, *thought.change);
        report.traces.push_back({ship.owner(), brain, *thought.change});
    }
    for (const MindNews& news : thought.news) {
        prompter_of(match).note(ship, definition, news);
        report.mind_traces.push_back({ship.owner(), brain, world.now, news});
    }
    for (const Dispatch& dispatch : thought.dispatches) post(match, ship, dispatch);
    if (thought.dodge) requests.dodges.push_back(*thought.dodge);
    if (thought.wants_token)
        requests.tokens.push_back({agent_of(ship.id), agent_of(*thought.wants_token),
                                   ship.gun.is_attacking() || ship.working});
    if (const auto crossing = thought.wants_cell) {
        requests.claims.push_back(
            {agent_of(ship.id), agent_of(ship.team), *crossing,
             crossing->distance(world.torus, world.chart->gates, ship.body.at),
             thought.command.pennant});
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

std::vector<Command> think(Match& match, std::span<const Command> seats, Report& report) {
    const World& world = match.world;
    Requests requests;
    deliver_mail(match, report);
    report.laps.end("mail");
    lead_squads(match, requests, report);
    report.laps.end("squads");

    const Surroundings surroundings(world, *match.content);
    std::vector<Command> commands(world.ships.size());
    for (std::size_t i = 0; i < world.ships.size(); ++i) {
        const Ship& ship = world.ships[i];
        Mind* mind = find_by_id(match.minds, ship.id);
        const Command* given = ship.seat && index_of(*ship.seat) < seats.size()
                                   ? &seats[index_of(*ship.seat)]
                                   : nullptr;
        if (!mind) {
            if (given) commands[i] = *given;
            continue;
        }
        const Thought thought =
            think(surroundings, ship, *mind, briefing_of(match, ship), match.planner);
        commands[i] = thought.command;
        commands[i].call_out = given != nullptr && given->call_out;
        if (ship.seat)
            commands[i].pick =
                choose_upgrade(world.players[index_of(*ship.seat)], match.content->assets.upgrades);
        if (thought.wants_token) requests.attackers.push_back(i);
        hear_out(match, ship, mind->brain, thought, requests, report);
    }
    report.laps.end("minds");
    settle(match, requests, commands);
    report.laps.end("tokens and claims");
    return commands;
}

void advance(Match& match, std::span<const Command> commands, Report& report) {
    Events events;
    step(match.world, *match.content, commands, std::exchange(match.directives, {}), events,
         report.laps);
    for (const Event& event : events) {
        if (const auto* death = std::get_if<event::ShipDestroyed>(&event))
            retire_mind(match, death->wreck, report);
        if (const auto* exit = std::get_if<event::Left>(&event))
            retire_mind(match, exit->ship, report);
    }
    for (Squad& squad : match.squads)
        publish(match, squad,
                apply_rules(match.world, *match.content, squad, events, match.directives), report);
    disband_lost_squads(match);
    report.laps.end("squads' rules");
    for (Mind& mind : match.minds)
        notice(match.world, *match.content, *find_by_id(match.world.ships, mind.id), mind, events);
    wake_minds(match, report);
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
    for (const Muster& muster : match.world.squads) {
        if (find_by_id(match.squads, muster.id) || strength_of(match.world, muster) == 0) continue;
        Squad squad{muster.id, muster.plan, match.mail.registry.add(muster.id),
                    match.random.fork()};
        squad.rule_random = Random{~squad.random.state}.fork();
        match.squads.insert(std::ranges::lower_bound(match.squads, muster.id, {}, &Squad::id),
                            squad);
    }
    for (const Ship& ship : match.world.ships) {
        const auto brain = ship.seat ? match.pilots[index_of(*ship.seat)]
                                     : ship.brain.value_or(type_of(ship, *match.content).brain);
        if (!brain || find_by_id(match.minds, ship.id)) continue;
        Mind mind = wake(match.world, *match.content, ship, *brain, match.random.fork());
        mind.address = match.mail.registry.add(ship.id);
        if (ship.squad) match.mail.subscribe(topic_of(*ship.squad), mind.address);
        match.minds.insert(std::ranges::lower_bound(match.minds, ship.id, {}, &Mind::id), mind);
        report.traces.push_back({ship.owner(), mind.brain, mind.last_change});
        prompter_of(match).note(ship, match.content->assets.brains[mind.brain], mind.last_change);
    }
}

void retire_mind(Match& match, const Ship& ship, Report& report) {
    Mind* mind = find_by_id(match.minds, ship.id);
    if (!mind) return;
    report.traces.push_back(
        {ship.owner(), mind->brain, retire(match.world, *match.content, ship, *mind)});
    match.mail.leave(mind->address);
    match.minds.erase(match.minds.begin() + (mind - match.minds.data()));
}

void set_pilot(Match& match, Seat seat, std::optional<BrainId> pilot, Report& report) {
    match.pilots.at(index_of(seat)) = pilot;
    if (const Ship* ship = match.world.ship_in(seat)) retire_mind(match, *ship, report);
    wake_minds(match, report);
}

Briefing briefing_of(const Match& match, const Ship& ship) {
    const Squad* squad = ship.squad ? find_by_id(match.squads, *ship.squad) : nullptr;
    const Mind* mind = find_by_id(match.minds, ship.id);
    return {
        match.tokens.holds(agent_of(ship.id)), match.claims.signal(agent_of(ship.id)),
        squad ? posting_of(*squad, *match.content, ship.id) : std::nullopt,
        squad != nullptr && match.tokens.holds(agent_of(squad->id)),
        mind != nullptr && mind->enemy_seat ? &match.habits[index_of(*mind->enemy_seat)] : nullptr};
}

}  // namespace toroids

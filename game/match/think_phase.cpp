// The first half of a tick: updates squad and ship minds, then resolves their requests for attack
// tokens and gate cells. The world does not change.
#include "brains/think.hpp"
#include "brains/update_schedule.hpp"
#include "brains/upgrade_choice.hpp"
#include "match/match.hpp"
#include "match/message_delivery.hpp"
#include "match/radio.hpp"
#include "match/tick_scratch.hpp"
#include "sim/combat/gadgets.hpp"
#include "sim/modes/director.hpp"

namespace toroids {
namespace {

// Ship and squad ids come from one counter, so the AI library can use either as an agent id.
template <class Id>
std::uint32_t agent_of(Id id) {
    return static_cast<std::uint32_t>(id);
}

const SquadMind* squad_of(const Match& match, const Ship& ship) {
    return ship.squad ? find_by_id(match.squads, *ship.squad) : nullptr;
}

// `mind` and `squad` may each be null.
CoordinationState brief(const Match& match, const Ship& ship, const Mind* mind,
                        const SquadMind* squad) {
    return {match.tokens.holds(agent_of(ship.id)), match.claims.signal(agent_of(ship.id)),
            squad ? posting_of(*squad, *match.content, ship.id) : std::nullopt,
            squad != nullptr && match.tokens.holds(agent_of(squad->id)),
            mind != nullptr && mind->perception.enemy_seat
                ? &match.habits[index_of(*mind->perception.enemy_seat)]
                : nullptr};
}

void lead_squads(Match& match, TickScratch& work, TickReport& report) {
    const GameContent& content = *match.content;
    SquadThinkResult& thought = work.squad_thought;
    for (SquadMind& squad : match.squads) {
        const std::uint32_t agent = agent_of(squad.id);
        if (rota_of(content, squad.id).is_visited(match.world.now)) {
            lead(match.world, content, work.surroundings.census(), squad, match.minds,
                 match.claims.signal(agent), thought);
            publish(match, squad, thought.news, report);
            for (const OutgoingMessage& dispatch : thought.dispatches) post(match, squad, dispatch);
        }
        if (squad.wants_token)
            work.requests.tokens.push_back({agent, agent_of(*squad.wants_token)});
        if (squad.wants_gate)
            work.requests.claims.push_back(
                {agent, agent_of(content.level.squads[squad.plan].team), *squad.wants_gate});
    }
}

void take_turn(Match& match, const Ship& ship, Mind& mind, const SquadMind* squad,
               TickScratch& work, TickReport& report) {
    ThinkResult& thought = work.thought;
    think(work.surroundings, ship, mind, brief(match, ship, &mind, squad), match.planner, thought);
    const BrainDef& brain = match.content->assets.brains[mind.brain];
    if (thought.change) {
        prompter_of(match).note(ship, brain, *thought.change);
        report.traces.push_back({ship.owner(), mind.brain, *thought.change});
    }
    for (const MindEvent& news : thought.news) {
        prompter_of(match).note(ship, brain, news);
        report.mind_traces.push_back({ship.owner(), mind.brain, match.world.now, news});
    }
    for (const OutgoingMessage& dispatch : thought.dispatches)
        post(match, work.surroundings.census(), ship, dispatch);
    if (thought.dodge) work.requests.dodges.push_back(*thought.dodge);
}

void file_requests(const World& world, std::size_t index, const AgentOutput& will,
                   ResourceRequests& requests) {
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

// Updates the minds that are due, and sets every ship's command. Ships and minds are stored in the
// same order.
void run_minds(Match& match, std::span<const Command> seats, TickScratch& work,
               TickReport& report) {
    const World& world = match.world;
    const GameContent& content = *match.content;
    const auto has_turn = [&](std::size_t i) {
        return rota_of(content, world.ships[i]).is_visited(world.now);
    };
    work.commands.resize(world.ships.size());
    std::size_t next_mind = 0;
    const SquadMind* squad = nullptr;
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

void settle(Match& match, const ResourceRequests& requests, std::span<Command> commands) {
    const World& world = match.world;
    const GameRules& rules = match.content->assets.rules;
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

std::span<const Command> think(Match& match, std::span<const Command> seats, TickReport& report) {
    const World& world = match.world;
    TickScratch& work = match.workspace.get(world, *match.content);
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

CoordinationState briefing_of(const Match& match, const Ship& ship) {
    return brief(match, ship, find_by_id(match.minds, ship.id), squad_of(match, ship));
}

}  // namespace toroids

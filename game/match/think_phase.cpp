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
std::uint32_t agent_id_of(Id id) {
    return static_cast<std::uint32_t>(id);
}

const SquadMind* squad_of(const Match& match, const Ship& ship) {
    return ship.squad ? find_by_id(match.squads, *ship.squad) : nullptr;
}

// `mind` and `squad` may each be null.
SquadAndTokenGrants make_coordination_state(const Match& match, const Ship& ship, const Mind* mind,
                                            const SquadMind* squad) {
    return {match.tokens.holds(agent_id_of(ship.id)), match.claims.signal(agent_id_of(ship.id)),
            squad ? squad_role_of(*squad, *match.content, ship.id) : std::nullopt,
            squad != nullptr && match.tokens.holds(agent_id_of(squad->id)),
            mind != nullptr && mind->perception.enemy_seat
                ? &match.dodge_models[index_of(*mind->perception.enemy_seat)]
                : nullptr};
}

void update_squad_minds(Match& match, TickScratch& scratch, TickReport& report) {
    const GameContent& content = *match.content;
    SquadEventsAndMessages& result = scratch.squad_think_result;
    for (SquadMind& squad : match.squads) {
        const std::uint32_t agent = agent_id_of(squad.id);
        if (update_schedule_of(content, squad.id).is_visited(match.world.now)) {
            update_squad(match.world, content, scratch.perception.ship_index(), squad, match.minds,
                         match.claims.signal(agent), result);
            publish_squad_events(match, squad, result.events, report);
            for (const OutgoingMessage& outgoing : result.messages)
                send_message(match, squad, outgoing);
        }
        if (squad.wants_token)
            scratch.requests.tokens.push_back(
                {.agent = agent, .target = agent_id_of(*squad.wants_token), .urgent = true});
        if (squad.wants_gate)
            scratch.requests.claims.push_back(
                {agent, agent_id_of(content.level.squads[squad.def_id].team), *squad.wants_gate});
    }
}

void update_ship_mind(Match& match, const Ship& ship, Mind& mind, const SquadMind* squad,
                      TickScratch& scratch, TickReport& report) {
    ShipEventsAndMessages& result = scratch.think_result;
    think(scratch.perception, ship, mind, make_coordination_state(match, ship, &mind, squad),
          match.planner, result);
    const BrainDef& brain = match.content->assets.brains[mind.brain];
    if (result.state_change) {
        bark_triggers_of(match).on_event(ship, brain, *result.state_change);
        report.state_traces.push_back({ship.identity(), mind.brain, *result.state_change});
    }
    for (const MindEvent& event : result.events) {
        bark_triggers_of(match).on_event(ship, brain, event);
        report.mind_traces.push_back({ship.identity(), mind.brain, match.world.now, event});
    }
    for (const OutgoingMessage& outgoing : result.messages)
        send_message(match, scratch.perception.ship_index(), ship, outgoing);
    if (result.observed_dodge) scratch.requests.dodges.push_back(*result.observed_dodge);
}

void collect_requests(const World& world, std::size_t index, const ShipCommandAndRequests& output,
                      TokenAndGateRequests& requests) {
    const Ship& ship = world.ships[index];
    if (output.wants_token) {
        requests.attackers.push_back(index);
        requests.tokens.push_back({agent_id_of(ship.id), agent_id_of(*output.wants_token),
                                   ship.gun.is_attacking() || ship.gadget_wind_up,
                                   output.command.in_manoeuvre && !ship.squad});
    }
    if (const auto crossing = output.wants_cell) {
        requests.claims.push_back(
            {agent_id_of(ship.id), agent_id_of(ship.team), *crossing,
             crossing->distance(world.space, world.level_map->gates, ship.body.at),
             output.command.leads_squad});
    }
}

// Updates the minds that are due, and sets every ship's command. Ships and minds are stored in the
// same order.
void update_ship_minds(Match& match, std::span<const Command> seat_commands, TickScratch& scratch,
                       TickReport& report) {
    const World& world = match.world;
    const GameContent& content = *match.content;
    const auto is_update_due = [&](std::size_t i) {
        return update_schedule_of(content, world.ships[i]).is_visited(world.now);
    };
    scratch.commands.resize(world.ships.size());
    std::size_t next_mind = 0;
    const SquadMind* squad = nullptr;
    for (std::size_t i = 0; i < world.ships.size(); ++i) {
        const Ship& ship = world.ships[i];
        Command& command = scratch.commands[i];
        const bool has_input = ship.seat && index_of(*ship.seat) < seat_commands.size();
        if (next_mind == match.minds.size() || match.minds.ship(next_mind) != ship.id) {
            command = has_input ? seat_commands[index_of(*ship.seat)] : Command{};
            continue;
        }
        if (next_mind + 12 < match.minds.size()) match.minds.at(next_mind + 12).prefetch_tick();
        if (next_mind + 1 < match.minds.size() && is_update_due(i + 1))
            match.minds.at(next_mind + 1).prefetch_update();
        Mind& mind = match.minds.at(next_mind++);
        if (is_update_due(i)) {
            if (squad == nullptr || squad->id != ship.squad) squad = squad_of(match, ship);
            update_ship_mind(match, ship, mind, squad, scratch, report);
        }
        command = mind.output.command;
        command.call_out = has_input && seat_commands[index_of(*ship.seat)].call_out;
        if (ship.seat)
            command.upgrade_pick =
                choose_upgrade(world.players[index_of(*ship.seat)], content.assets.upgrades);
        collect_requests(world, i, mind.output, scratch.requests);
    }
}

void resolve_requests(Match& match, const TokenAndGateRequests& requests,
                      std::span<Command> commands) {
    const World& world = match.world;
    const GameRules& rules = match.content->assets.rules;
    match.claims.settle(requests.claims, rules.terrain.gate_cell, rules.terrain.gate_turn,
                        world.now);

    match.tokens.settle(requests.tokens, attack_tokens_per_player(world, rules),
                        rules.pacing.token_turn, world.now);
    for (const std::size_t i : requests.attackers) {
        if (match.tokens.holds(agent_id_of(world.ships[i].id))) continue;
        commands[i].fire = false;
        if (commands[i].gadget_use && is_attack(commands[i].gadget_use->gadget))
            commands[i].gadget_use.reset();
    }
    for (const auto& [seat, speed] : requests.dodges)
        match.dodge_models[index_of(seat)].observe(speed);
}

}  // namespace

std::span<const Command> think(Match& match, std::span<const Command> seat_commands,
                               TickReport& report) {
    const World& world = match.world;
    TickScratch& scratch = match.scratch.get(world, *match.content);
    scratch.requests.clear();
    deliver_messages(match, report);
    report.timings.end("mail");
    scratch.perception.update(world, *match.content);
    update_squad_minds(match, scratch, report);
    report.timings.end("squads");

    update_ship_minds(match, seat_commands, scratch, report);
    report.timings.end("minds");
    resolve_requests(match, scratch.requests, scratch.commands);
    report.timings.end("tokens and claims");
    return scratch.commands;
}

SquadAndTokenGrants coordination_of(const Match& match, const Ship& ship) {
    return make_coordination_state(match, ship, find_by_id(match.minds, ship.id),
                                   squad_of(match, ship));
}

}  // namespace toroids

#include "brains/ship_messaging.hpp"

#include "brains/facts.hpp"
#include "brains/planning/decision_maker.hpp"

namespace toroids {
namespace {

// A MakeWay lane is as long as the distance that the sender covers in this time at top speed.
constexpr float lane_length_seconds = 5;

void add_ally_call_messages(const AgentContext& agent, const BroadcastToAllies& call,
                            std::vector<OutgoingMessage>& outgoing) {
    const bool wants_help = call.kind == BroadcastToAllies::Kind::Help;
    if (wants_help ? agent.enemy().has_value()
                   : call.kind == BroadcastToAllies::Kind::Alarm && agent.percept().enemy)
        outgoing.push_back(
            {message::EnemyReport{agent.mind.perception.enemy, agent.mind.perception.enemy_seat},
             MessageAudience::ShipsNear, call.range});
    if ((wants_help || call.kind == BroadcastToAllies::Kind::Escort) && !agent.is_escorted() &&
        !agent.ship.squad)
        outgoing.push_back(
            {message::NeedEscort{agent.ship.id}, MessageAudience::SquadsNear, call.range});
    if (call.kind == BroadcastToAllies::Kind::OpenFire)
        outgoing.push_back({message::OpenFire{}, MessageAudience::Turrets});
    if (call.kind == BroadcastToAllies::Kind::MakeWay) {
        const Vec2 ahead = direction(agent.ship.body.angle) *
                           (agent.type.handling.top_speed * lane_length_seconds);
        outgoing.push_back({message::MakeWay{{{{agent.ship.body.at, ahead}, agent.self().radius}}},
                            MessageAudience::ShipsNear, call.range});
    }
}

}  // namespace

bool merge_enemy_report(ai::TargetMemory& memory, const ai::TargetMemory& report) {
    if (report.latest() <= memory.latest()) return false;
    memory = {report.last_known, std::max(memory.seen, report.seen),
              std::max(memory.heard, report.heard)};
    return true;
}

void handle_message(Mind& mind, const Message& message, Ticks now, const MessagingRules& rules) {
    // A repeated message stays in force until two repeats in a row have failed to arrive.
    const Ticks until = now + rules.repeat + rules.repeat + Ticks{ticks_per_second / 4};
    const auto on_enemy_report = [&](const message::EnemyReport& report) {
        // A report is stored as heard and not as seen, so a ship does not open fire on a report
        // alone.
        const ai::TargetMemory reported{
            {report.enemy.last_known.at, {}, report.enemy.last_known.radius},
            std::nullopt,
            report.enemy.latest()};
        if (mind.perception.percept.enemy || !merge_enemy_report(mind.perception.enemy, reported))
            return;
        mind.perception.enemy_seat = report.seat;
        mind.decision.run.raise(static_cast<ai::EventId>(ShipMachineEvent::Alerted));
    };
    std::visit(
        Overloaded{on_enemy_report,
                   [&](const message::StanceChange& change) { mind.orders.stance = change.stance; },
                   [&](const message::MakeWay& call) { mind.orders.lane = {call.lane, until}; },
                   [&](const message::EscortAccepted&) { mind.orders.escorted_until = until; },
                   [&](const message::OpenFire&) { mind.orders.fire_until = until; },
                   Ignore<message::ScriptedSquadOrder, message::NeedEscort>{}},
        message);
}

void collect_outgoing_messages(const ThinkContext& agent, std::vector<OutgoingMessage>& outgoing) {
    Mind& mind = agent.mutable_mind;
    if (agent.now < mind.messaging.quiet_until) return;
    for (const BehaviourDef* behaviour : active_behaviours(agent.brain, mind)) {
        if (behaviour->call) add_ally_call_messages(agent, *behaviour->call, outgoing);
    }

    // Report only if the squad's information is stale, so that its members do not all send the
    // same.
    if (const auto& role = agent.coordination.squad_role) {
        const Ticks stale_before = agent.now - agent.rules.signals.repeat;
        const bool has_newer_sighting = mind.perception.enemy.seen > role->squad_last_sighting &&
                                        role->squad_last_sighting < stale_before;
        const bool has_newer_contact = mind.perception.enemy.latest() > role->squad_last_contact &&
                                       role->squad_last_contact < stale_before;
        if (agent.enemy() && (has_newer_sighting || has_newer_contact))
            outgoing.push_back(
                {message::EnemyReport{mind.perception.enemy, mind.perception.enemy_seat},
                 MessageAudience::OwnSquad});
    }
    if (!outgoing.empty()) mind.messaging.quiet_until = agent.now + agent.rules.signals.repeat;
}

}  // namespace toroids

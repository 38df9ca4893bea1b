#include "brains/ship_messaging.hpp"

#include "brains/facts.hpp"
#include "brains/planning/decision_maker.hpp"

namespace toroids {
namespace {

// A MakeWay lane is as long as the distance that the sender covers in this time at top speed.
constexpr float lane_seconds = 5;

void make_call(const AgentContext& s, const AllyCall& call, std::vector<OutgoingMessage>& said) {
    const bool wants_help = call.kind == AllyCall::Kind::Help;
    if (wants_help ? s.enemy().has_value()
                   : call.kind == AllyCall::Kind::Alarm && s.mind.perception.percept.enemy)
        said.push_back({message::EnemyReport{s.mind.perception.enemy, s.mind.perception.enemy_seat},
                        MessageAudience::ShipsNear, call.range});
    if ((wants_help || call.kind == AllyCall::Kind::Escort) && !s.is_escorted() && !s.ship.squad)
        said.push_back({message::NeedEscort{s.ship.id}, MessageAudience::SquadsNear, call.range});
    if (call.kind == AllyCall::Kind::OpenFire)
        said.push_back({message::OpenFire{}, MessageAudience::Turrets});
    if (call.kind == AllyCall::Kind::MakeWay) {
        const Vec2 ahead =
            direction(s.ship.body.angle) * (s.type.handling.top_speed * lane_seconds);
        said.push_back({message::MakeWay{{{{s.ship.body.at, ahead}, s.self().radius}}},
                        MessageAudience::ShipsNear, call.range});
    }
}

}  // namespace

bool learn(ai::TargetMemory& memory, const ai::TargetMemory& report) {
    if (report.latest() <= memory.latest()) return false;
    memory = {report.last_known, std::max(memory.seen, report.seen),
              std::max(memory.heard, report.heard)};
    return true;
}

void receive(Mind& mind, const Message& message, Ticks now, const MessagingRules& rules) {
    // A repeated message stays in force until two repeats in a row have failed to arrive.
    const Ticks until = now + rules.repeat + rules.repeat + Ticks{ticks_a_second / 4};
    const auto told_of = [&](const message::EnemyReport& contact) {
        // A report is stored as heard and not as seen, so a ship does not open fire on a report
        // alone.
        const ai::TargetMemory hearsay{
            {contact.enemy.last_known.at, {}, contact.enemy.last_known.radius},
            std::nullopt,
            contact.enemy.latest()};
        if (mind.perception.percept.enemy || !learn(mind.perception.enemy, hearsay)) return;
        mind.perception.enemy_seat = contact.seat;
        mind.decision.run.raise(static_cast<ai::EventId>(ShipMachineEvent::Alerted));
    };
    std::visit(
        Overloaded{told_of,
                   [&](const message::StanceChange& told) { mind.orders.stance = told.stance; },
                   [&](const message::MakeWay& call) { mind.orders.lane = {call.lane, until}; },
                   [&](const message::EscortAccepted&) { mind.orders.escorted_until = until; },
                   [&](const message::OpenFire&) { mind.orders.fire_until = until; },
                   Ignore<message::LevelOrder, message::NeedEscort>{}},
        message);
}

void speak(const ThinkContext& s, std::vector<OutgoingMessage>& said) {
    Mind& mind = s.mutable_mind;
    if (s.now < mind.messaging.quiet_until) return;
    for (const BehaviourDef* conduct : active_conducts(s.brain, mind)) {
        if (conduct->call) make_call(s, *conduct->call, said);
    }

    // Report only if the squad's information is stale, so that its members do not all send the
    // same.
    if (const auto& posting = s.briefing.posting) {
        const Ticks stale = s.now - s.rules.signals.repeat;
        const bool has_sighting =
            mind.perception.enemy.seen > posting->squad_saw && posting->squad_saw < stale;
        const bool has_news =
            mind.perception.enemy.latest() > posting->squad_knew && posting->squad_knew < stale;
        if (s.enemy() && (has_sighting || has_news))
            said.push_back({message::EnemyReport{mind.perception.enemy, mind.perception.enemy_seat},
                            MessageAudience::OwnSquad});
    }
    if (!said.empty()) mind.messaging.quiet_until = s.now + s.rules.signals.repeat;
}

}  // namespace toroids

#include "brains/signals.hpp"

#include "brains/deliberate.hpp"
#include "brains/facts.hpp"

namespace toroids {
namespace {

// A giant claims the ground that it could cover in this long.
constexpr float lane_seconds = 5;

void make_call(const Situation& s, const Call& call, std::vector<Dispatch>& said) {
    const bool wants_help = call.kind == Call::Kind::Help;
    if (wants_help ? s.enemy().has_value() : call.kind == Call::Kind::Alarm && s.mind.percept.enemy)
        said.push_back(
            {message::Contact{s.mind.enemy, s.mind.enemy_seat}, Audience::ShipsNear, call.range});
    if ((wants_help || call.kind == Call::Kind::Escort) && !s.is_escorted() && !s.ship.squad)
        said.push_back({message::NeedEscort{s.ship.id}, Audience::SquadsNear, call.range});
    if (call.kind == Call::Kind::OpenFire) said.push_back({message::OpenFire{}, Audience::Turrets});
    if (call.kind == Call::Kind::MakeWay) {
        const Vec2 ahead =
            direction(s.ship.body.angle) * (s.type.handling.top_speed * lane_seconds);
        said.push_back({message::MakeWay{{{{s.ship.body.at, ahead}, s.self().radius}}},
                        Audience::ShipsNear, call.range});
    }
}

}  // namespace

bool learn(ai::Memory& memory, const ai::Memory& report) {
    if (report.latest() <= memory.latest()) return false;
    memory = {report.last_known, std::max(memory.seen, report.seen),
              std::max(memory.heard, report.heard)};
    return true;
}

void receive(Mind& mind, const Message& message, Ticks now, const SignalRules& rules) {
    // What is said over and over holds until two in a row fail to come.
    const Ticks until = now + rules.repeat + rules.repeat + Ticks{ticks_a_second / 4};
    const auto told_of = [&](const message::Contact& contact) {
        // Hearsay is not sight: a ship does not open fire on it.
        const ai::Memory hearsay{{contact.enemy.last_known.at, {}, contact.enemy.last_known.radius},
                                 std::nullopt,
                                 contact.enemy.latest()};
        if (mind.percept.enemy || !learn(mind.enemy, hearsay)) return;
        mind.enemy_seat = contact.seat;
        mind.run.raise(static_cast<ai::EventId>(BrainEvent::Alerted));
    };
    std::visit(Overloaded{told_of, [&](const message::Rules& told) { mind.stance = told.stance; },
                          [&](const message::MakeWay& call) { mind.lane = {call.lane, until}; },
                          [&](const message::Escorting&) { mind.escorted_until = until; },
                          [&](const message::OpenFire&) { mind.fire_until = until; },
                          [](const auto& /*for a squad*/) {}},
               message);
}

void speak(const Situation& s, std::vector<Dispatch>& said) {
    Mind& mind = s.mind;
    if (s.now < mind.quiet_until) return;
    for (const Conduct* conduct : active_conducts(s.brain, mind)) {
        if (conduct->call) make_call(s, *conduct->call, said);
    }

    // A squad that is well informed is not told the same by every member.
    if (const auto& posting = s.briefing.posting) {
        const Ticks stale = s.now - s.rules.signals.repeat;
        const bool has_sighting =
            mind.enemy.seen > posting->squad_saw && posting->squad_saw < stale;
        const bool has_news =
            mind.enemy.latest() > posting->squad_knew && posting->squad_knew < stale;
        if (s.enemy() && (has_sighting || has_news))
            said.push_back({message::Contact{mind.enemy, mind.enemy_seat}, Audience::OwnSquad});
    }
    if (!said.empty()) mind.quiet_until = s.now + s.rules.signals.repeat;
}

}  // namespace toroids

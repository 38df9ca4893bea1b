#include "match/message_delivery.hpp"

#include "brains/ship_messaging.hpp"

namespace toroids {
namespace {

ai::Envelope<Message> letter_of(const Match& match, const Message& message, ai::Address from,
                                Point at) {
    return {message, from, at, match.world.now, match.content->assets.rules.signals.latency};
}

using Listeners = SmallVector<ai::Listener, 128>;

// Returns the allied ships or squads that might receive a broadcast. Includes all that are in
// range, and may include others.
Listeners allies_of(const Match& match, const ShipIndex& census, const Ship& from,
                    const OutgoingMessage& dispatch) {
    const World& world = match.world;
    Listeners listeners;
    if (dispatch.audience == MessageAudience::SquadsNear) {
        for (const SquadMind& squad : match.squads) {
            if (squad.formation && match.content->level.squads[squad.plan].team == from.team)
                listeners.push_back({squad.address, squad.formation->anchor.at});
        }
        return listeners;
    }
    const auto is_ally = [&](ShipIndex::ShipNumber i) { return census[i].team == from.team; };
    for (const ShipIndex::ShipNumber i : census.near(from.body.at, dispatch.range + 1, is_ally)) {
        if (const Mind* mind = find_by_id(match.minds, world.ships[i].id))
            listeners.push_back({mind->messaging.address, census[i].mover.at});
    }
    return listeners;
}

bool is_unanswered(const Match& match, const Message& message) {
    const auto* call = std::get_if<message::NeedEscort>(&message);
    return call != nullptr &&
           std::ranges::count(match.squads, std::optional(call->ship), &SquadMind::ward) == 0;
}

}  // namespace

void post(Match& match, const ShipIndex& census, const Ship& from,
          const OutgoingMessage& dispatch) {
    const auto letter = letter_of(
        match, dispatch.message, find_by_id(match.minds, from.id)->messaging.address, from.body.at);
    if (dispatch.audience == MessageAudience::OwnSquad) {
        match.mail.send(find_by_id(match.squads, *from.squad)->address, letter);
    } else if (dispatch.audience == MessageAudience::Turrets) {
        for (const Ship& ship : match.world.ships) {
            if (ship.mount && ship.mount->carrier == from.id)
                match.mail.send(find_by_id(match.minds, ship.id)->messaging.address, letter);
        }
    } else {
        match.mail.broadcast(match.world.torus, allies_of(match, census, from, dispatch),
                             dispatch.range, letter);
    }
}

void post(Match& match, const SquadMind& from, const OutgoingMessage& dispatch) {
    const auto letter = letter_of(match, dispatch.message, from.address, from.formation->anchor.at);
    if (dispatch.audience == MessageAudience::Ward) {
        match.mail.send(from.ward_address, letter);
    } else {
        match.mail.publish(topic_of(from.id), letter);
    }
}

void post(Match& match, const event::SquadOrdered& order) {
    const SquadMind* squad = find_by_id(match.squads, order.squad.id);
    if (!squad) return;
    auto letter =
        letter_of(match, message::LevelOrder{order.order, order.to}, {}, match.world.origin);
    letter.delay += order.delay;
    match.mail.send(squad->address, letter);
}

void deliver_mail(Match& match, TickReport& report) {
    const Ticks now = match.world.now;
    match.mail.deliver(
        now, [&](std::variant<ShipId, SquadId> to, const ai::Envelope<Message>& letter) {
            if (const auto* ship = std::get_if<ShipId>(&to)) {
                receive(*find_by_id(match.minds, *ship), letter.message, now,
                        match.content->assets.rules.signals);
                return;
            }
            SquadMind& squad = *find_by_id(match.squads, std::get<SquadId>(to));
            const auto news = receive(squad, match.content->level.squads[squad.plan], letter, now,
                                      is_unanswered(match, letter.message));
            if (news) report.squad_traces.push_back({squad.id, squad.plan, now, *news});
        });
}

}  // namespace toroids

#include "match/message_delivery.hpp"

#include "brains/ship_messaging.hpp"

namespace toroids {
namespace {

ai::Envelope<Message> make_envelope(const Match& match, const Message& message,
                                    ai::AgentHandle from, Point at) {
    return {message, from, at, match.world.now, match.content->assets.rules.signals.latency};
}

using MessageListeners = SmallVector<ai::Listener, 128>;

// Returns the allied ships or squads that might receive a broadcast. Includes all that are in
// range, and may include others.
MessageListeners ally_listeners(const Match& match, const ShipSpatialIndex& index, const Ship& from,
                                const OutgoingMessage& outgoing) {
    const World& world = match.world;
    MessageListeners listeners;
    if (outgoing.audience == MessageAudience::SquadsNear) {
        for (const SquadMind& squad : match.squads) {
            if (squad.formation && match.content->level.squads[squad.def_id].team == from.team)
                listeners.push_back({squad.address, squad.formation->anchor.at});
        }
        return listeners;
    }
    const auto is_ally = [&](ShipSpatialIndex::IndexIntoShips i) {
        return index[i].team == from.team;
    };
    for (const ShipSpatialIndex::IndexIntoShips i :
         index.near(from.body.at, outgoing.range + 1, is_ally)) {
        if (const Mind* mind = find_by_id(match.minds, world.ships[i].id))
            listeners.push_back({mind->messaging.address, index[i].mover.at});
    }
    return listeners;
}

bool is_unanswered_escort_request(const Match& match, const Message& message) {
    const auto* call = std::get_if<message::NeedEscort>(&message);
    return call != nullptr &&
           std::ranges::count(match.squads, std::optional(call->ship), &SquadMind::escortee) == 0;
}

}  // namespace

void send_message(Match& match, const ShipSpatialIndex& index, const Ship& from,
                  const OutgoingMessage& outgoing) {
    const auto envelope = make_envelope(
        match, outgoing.message, find_by_id(match.minds, from.id)->messaging.address, from.body.at);
    if (outgoing.audience == MessageAudience::OwnSquad) {
        match.dispatcher.send(find_by_id(match.squads, *from.squad)->address, envelope);
    } else if (outgoing.audience == MessageAudience::Turrets) {
        for (const Ship& ship : match.world.ships) {
            if (ship.mount && ship.mount->carrier == from.id)
                match.dispatcher.send(find_by_id(match.minds, ship.id)->messaging.address,
                                      envelope);
        }
    } else {
        match.dispatcher.broadcast(match.world.space, ally_listeners(match, index, from, outgoing),
                                   outgoing.range, envelope);
    }
}

void send_message(Match& match, const SquadMind& from, const OutgoingMessage& outgoing) {
    const auto envelope =
        make_envelope(match, outgoing.message, from.address, from.formation->anchor.at);
    if (outgoing.audience == MessageAudience::Escortee) {
        match.dispatcher.send(from.escortee_address, envelope);
    } else {
        match.dispatcher.publish(topic_of(from.id), envelope);
    }
}

void send_message(Match& match, const event::SquadOrdered& order) {
    const SquadMind* squad = find_by_id(match.squads, order.squad.id);
    if (!squad) return;
    auto envelope = make_envelope(match, message::ScriptedSquadOrder{order.order, order.to}, {},
                                  match.world.origin);
    envelope.delay += order.delay;
    match.dispatcher.send(squad->address, envelope);
}

void deliver_messages(Match& match, TickReport& report) {
    const Ticks now = match.world.now;
    match.dispatcher.deliver(
        now, [&](std::variant<ShipId, SquadId> to, const ai::Envelope<Message>& envelope) {
            if (const auto* ship = std::get_if<ShipId>(&to)) {
                handle_message(*find_by_id(match.minds, *ship), envelope.message, now,
                               match.content->assets.rules.signals);
                return;
            }
            SquadMind& squad = *find_by_id(match.squads, std::get<SquadId>(to));
            const auto event = receive(squad, match.content->level.squads[squad.def_id], envelope,
                                       now, is_unanswered_escort_request(match, envelope.message));
            if (event) report.squad_traces.push_back({squad.id, squad.def_id, now, *event});
        });
}

}  // namespace toroids

// Messaging between agents: addresses the messages that minds send, queues them in the match's
// dispatcher, and delivers them when they are due.
#pragma once

#include "match/match.hpp"

namespace toroids {

/// The topic that a squad's members subscribe to.
inline ai::Topic topic_of(SquadId squad) { return static_cast<ai::Topic>(squad); }

void send_message(Match& match, const ShipSpatialIndex& index, const Ship& from,
                  const OutgoingMessage& outgoing);
void send_message(Match& match, const SquadMind& from, const OutgoingMessage& outgoing);
/// Sends an order from the level to a squad.
void send_message(Match& match, const event::SquadOrdered& order);

void deliver_messages(Match& match, TickReport& report);

}  // namespace toroids

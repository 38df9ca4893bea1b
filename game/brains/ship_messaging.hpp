// A ship's messaging: how it handles the messages that it receives, and which messages it sends.
#pragma once

#include "brains/agent_context.hpp"
#include "brains/messages.hpp"

namespace toroids {

void handle_message(Mind& mind, const Message& message, Ticks now, const MessagingRules& rules);

/// Appends the active behaviours' calls to allies, and an enemy report for the squad if the ship
/// has newer information. After sending, the ship is silent for MessagingRules::repeat.
void collect_outgoing_messages(const ThinkContext& agent, std::vector<OutgoingMessage>& outgoing);

}  // namespace toroids

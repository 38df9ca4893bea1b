// A ship's side of the mail: what it makes of a message, and what it has to say.
#pragma once

#include "brains/agent_context.hpp"
#include "brains/messages.hpp"

namespace toroids {

void receive(Mind& mind, const Message& message, Ticks now, const MessagingRules& rules);

/// The active states' calls, and a report to its squad if it has news. Neither comes more often
/// than the rules allow.
void speak(const ThinkContext& situation, std::vector<OutgoingMessage>& said);

}  // namespace toroids

// What the overlays show of one mind.
#pragma once

#include "brains/perception.hpp"
#include "toroids/ai/debug/sink.hpp"

namespace toroids {

/// Draws the mind's state and beliefs, and has a copy of it act with the sink attached. So the
/// picture comes from the code that flies the ship, and looking cannot change the game.
void explain(const Surroundings& surroundings, const Ship& ship, Mind mind, bool holds_token,
             ai::DebugSink debug);

/// A change of state in words: the brain file's `why`, or what started or ended the machine.
std::string reason_for(const ai::StateChange& change, const Brain& brain);

}  // namespace toroids

// What the overlays show of one mind.
#pragma once

#include "brains/perception.hpp"
#include "brains/situation.hpp"

namespace toroids {

/// Draws the mind's state and beliefs, and has a copy of it act with the sink attached. So the
/// picture comes from the code that flies the ship, and looking cannot change the game. A ship that
/// is `one_of_many` gets no label or senses of its own.
void explain(const Surroundings& surroundings, const Ship& ship, Mind mind,
             const Briefing& briefing, bool one_of_many, ai::DebugSink debug);

void show_route(const Torus& torus, const ai::Navigator& navigator,
                const ai::Wayfinding& wayfinding, bool labelled, ai::DebugSink debug);

/// A change of state in words: the file's `why`, or what started or ended the machine.
std::string reason_for(const ai::StateChange& change, const ai::Machine& machine);

/// The last lines of a label: the state that it came from, why, and the facts that decided it.
std::string account_of(const ai::StateChange& change, const ai::Machine& machine,
                       const ai::Schema& facts);

}  // namespace toroids

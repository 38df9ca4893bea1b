// What the overlays show of one mind.
#pragma once

#include "brains/agent_context.hpp"
#include "brains/explain/trace_text.hpp"
#include "brains/senses/perception.hpp"

namespace toroids {

/// How much of a ship to show, so that a group does not bury the screen.
enum class OverlayDetail : std::uint8_t { Motion, State, All };

/// Draws the mind's state and beliefs, and has a copy of it act with the sink attached. So the
/// picture comes from the code that flies the ship, and looking cannot change the game.
void explain(const PerceptionSystem& surroundings, const Ship& ship, Mind mind,
             const CoordinationState& briefing, OverlayDetail detail, ai::DebugSink debug);

/// Its plan, the running branches of its tree, or the scores of its options.
void show_deliberation(const AgentContext& situation, OverlayDetail detail);

void show_route(const Torus& torus, const ai::Navigator& navigator,
                const ai::PathfindingParams& wayfinding, bool labelled, ai::DebugSink debug);

/// A change of state in words: the file's `why`, or what started or ended the machine.
std::string reason_for(const ai::StateChange& change, const ai::Machine& machine);

/// The last lines of a label: the state that it came from, when and why, and the facts as they
/// were.
std::string account_of(const ai::StateChange& change, const ai::Machine& machine,
                       const ai::Schema& facts, Ticks now);
/// A line for each of the first few.
std::string account_of(std::span<const RejectedChoice> passed, std::size_t most);

}  // namespace toroids

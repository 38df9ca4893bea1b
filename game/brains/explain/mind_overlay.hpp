// The debug overlays for one ship's mind.
#pragma once

#include "brains/agent_context.hpp"
#include "brains/explain/trace_text.hpp"
#include "brains/senses/perception.hpp"

namespace toroids {

/// How much to draw for a ship. The lower levels keep a large group from cluttering the screen.
enum class OverlayDetail : std::uint8_t { Motion, State, All };

/// Draws the mind's state and beliefs, and runs its actions on a copy of the mind with the debug
/// sink attached. So the picture comes from the code that flies the ship, and drawing it cannot
/// change the game.
void show_mind_overlay(const PerceptionSystem& perception, const Ship& ship, Mind mind,
                       const SquadAndTokenGrants& coordination, OverlayDetail detail,
                       ai::DebugSink debug);

/// Draws the ship's GOAP plan, its tree's running nodes, or the scores of its utility options.
void show_decision_maker(const AgentContext& agent, OverlayDetail detail);

void show_route(const Space& space, const ai::Navigator& navigator,
                const ai::PathfindingParams& pathfinding, bool labelled, ai::DebugSink debug);

/// The reason for a state change: the transition's `why` text, or else that the machine started,
/// halted or was forced.
std::string reason_for(const ai::StateChange& change, const ai::Machine& machine);

/// Returns label lines that give the previous state, the time of the transition, its reason, and
/// the values that its facts had.
std::string describe(const ai::StateChange& change, const ai::Machine& machine,
                     const ai::Schema& facts, Ticks now);
/// Returns one label line for each of the first `max_count` choices.
std::string describe(std::span<const RejectedPlanReason> rejected, std::size_t max_count);

}  // namespace toroids

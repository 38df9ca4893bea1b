// Sense, think, act: one ship's turn. It reads the world and changes only its own mind.
#pragma once

#include "brains/actions/action_def.hpp"
#include "brains/messages.hpp"
#include "brains/senses/perception.hpp"
#include "sim/world/events.hpp"

namespace toroids {

/// The facts, events and actions that this game gives brain and squad files.
const ContentVocabulary& vocabulary();

/// What a ship has to tell of its turn.
struct ThinkResult {
    std::vector<OutgoingMessage> dispatches;
    std::optional<ai::StateChange> change;
    std::vector<MindEvent> news;
    /// A player was seen to dodge a shot at this speed, to the shooter's right.
    std::optional<std::pair<PlayerSeat, float>> dodge;

    void clear() {
        dispatches.clear();
        change.reset();
        news.clear();
        dodge.reset();
    }
};

/// A new mind, already in its first state.
Mind wake(const World& world, const GameContent& content, const Ship& ship, BrainId brain,
          Random random);

/// Sets the mind's Will. It overwrites `thought`, and so reuses its memory.
void think(const PerceptionSystem& surroundings, const Ship& ship, Mind& mind,
           const CoordinationState& briefing, ai::Planner& planner, ThinkResult& thought);

ai::StateChange force_state(const ThinkContext& situation, ai::StateId state);

/// Ends every state, when the ship is gone or a person takes over.
ai::StateChange retire(const World& world, const GameContent& content, const Ship& ship,
                       Mind& mind);

ThinkContext situation_of(const World& world, const GameContent& content, const Ship& ship,
                          Mind& mind, const CoordinationState& briefing = {},
                          ai::DebugSink debug = {});

/// Runs the active states' actions: the last third of think().
Intent act(const ThinkContext& situation, std::vector<MindEvent>& news);

}  // namespace toroids

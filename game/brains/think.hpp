// Sense, think, act: one ship's turn. It reads the world and changes only its own mind.
#pragma once

#include "brains/actions.hpp"
#include "brains/messages.hpp"
#include "brains/perception.hpp"
#include "sim/events.hpp"

namespace toroids {

/// The facts, events and actions that this game gives brain and squad files.
const Vocabulary& vocabulary();

/// What a ship has to tell of its turn.
struct Thought {
    std::vector<Dispatch> dispatches;
    std::optional<ai::StateChange> change;
    std::vector<MindNews> news;
    /// A player was seen to dodge a shot at this speed, to the shooter's right.
    std::optional<std::pair<Seat, float>> dodge;

    void clear() {
        dispatches.clear();
        change.reset();
        news.clear();
        dodge.reset();
    }
};

/// A new mind, already in its first state.
Mind wake(const World& world, const Content& content, const Ship& ship, BrainId brain,
          Random random);

/// Sets the mind's Will. It overwrites `thought`, and so reuses its memory.
void think(const Surroundings& surroundings, const Ship& ship, Mind& mind, const Briefing& briefing,
           ai::Planner& planner, Thought& thought);

ai::StateChange force_state(const Situation& situation, ai::StateId state);

/// Ends every state, when the ship is gone or a person takes over.
ai::StateChange retire(const World& world, const Content& content, const Ship& ship, Mind& mind);

Situation situation_of(const World& world, const Content& content, const Ship& ship, Mind& mind,
                       const Briefing& briefing = {}, ai::DebugSink debug = {});

/// Runs the active states' actions: the last third of think().
Intent act(const Situation& situation, std::vector<MindNews>& news);

}  // namespace toroids

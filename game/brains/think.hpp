// The sense-think-act cycle for one ship. An update reads the World and changes only the ship's own
// Mind. This is the entry point to a ship's AI: think() runs the senses (senses/), the state
// machine and the decision maker (planning/), and then the actions (actions/).
#pragma once

#include "brains/actions/action_def.hpp"
#include "brains/messages.hpp"
#include "brains/senses/perception.hpp"
#include "sim/world/events.hpp"

namespace toroids {

/// The facts, events and actions that brain files and squad files can name.
const ContentVocabulary& vocabulary();

/// The results of one update that the match must pass on or record.
struct ShipEventsAndMessages {
    std::vector<OutgoingMessage> messages;
    std::optional<ai::StateChange> state_change;
    std::vector<MindEvent> events;
    /// A player that was seen to dodge a shot, and its speed towards the shooter's right.
    std::optional<std::pair<PlayerSeat, float>> observed_dodge;

    void clear() {
        messages.clear();
        state_change.reset();
        events.clear();
        observed_dodge.reset();
    }
};

/// Returns a new mind that has already entered its initial state.
Mind create_mind(const World& world, const GameContent& content, const Ship& ship, BrainId brain,
                 Random random);

/// Runs one update and sets `mind.output`. It overwrites `result`, and reuses its storage.
void think(const PerceptionSystem& perception, const Ship& ship, Mind& mind,
           const SquadAndTokenGrants& coordination, ai::Planner& planner,
           ShipEventsAndMessages& result);

ai::StateChange force_state(const ThinkContext& agent, ai::StateId state);

/// Exits every active state. Call it when the ship is gone or a human takes over.
ai::StateChange shut_down_mind(const World& world, const GameContent& content, const Ship& ship,
                               Mind& mind);

ThinkContext make_think_context(const World& world, const GameContent& content, const Ship& ship,
                                Mind& mind, const SquadAndTokenGrants& coordination = {},
                                ai::DebugSink debug = {});

/// Runs the active states' actions. This is the "act" part of think().
Intent act(const ThinkContext& agent, std::vector<MindEvent>& events);

}  // namespace toroids

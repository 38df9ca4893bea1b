// A squad's turn: call the roll, decide, pick a shape, and march. It changes only its own mind.
#pragma once

#include "brains/agent_context.hpp"
#include "brains/mind_store.hpp"
#include "brains/squads/squad_mind.hpp"
#include "sim/world/ship_index.hpp"

namespace toroids {

namespace squad_event {

struct FormationChanged {
    FormationId shape{};
};
struct LeaderPromoted {
    ShipId leader{};
};
struct OrderReceived {
    SquadOrder order{};
};
/// Its leader has a new order, which waits to be said.
struct OrderAnnounced {
    ai::ConceptKey topic{};
};

/// That order, for one task of a plan, has reached the ships.
struct TaskAssigned {
    ai::Decomposition plan;
    std::size_t entry = 0;
    SmallVector<Assignment, 12> errands;
};

/// A rule has fed itself, and is stopped; or has so many matches that all the rules are.
struct RuleStopped {
    ai::RuleKey rule{};
    bool overflowed = false;
};

}  // namespace squad_event

using SquadEvent =
    std::variant<ai::StateChange, squad_event::FormationChanged, squad_event::LeaderPromoted,
                 squad_event::OrderReceived, ai::Decomposition, squad_event::OrderAnnounced,
                 squad_event::TaskAssigned, ai::RuleFiring, squad_event::RuleStopped>;

struct SquadThinkResult {
    std::vector<SquadEvent> news;
    std::vector<OutgoingMessage> dispatches;
};

/// `signal` answers its `wants_gate`. It overwrites `thought`, and so reuses its memory.
void lead(const World& world, const GameContent& content, const ShipIndex& census, SquadMind& squad,
          const MindStore& minds, ai::TrafficSignal signal, SquadThinkResult& thought);

/// A call for an escort is taken up only if `may_escort`: no other squad has answered it.
std::optional<SquadEvent> receive(SquadMind& squad, const SquadDef& plan,
                                  const ai::Envelope<Message>& letter, Ticks now, bool may_escort);

/// Nothing until the squad has formed.
std::optional<SquadRole> posting_of(const SquadMind& squad, const GameContent& content,
                                    ShipId ship);

}  // namespace toroids

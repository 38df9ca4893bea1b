// A squad's update: it lists its living members, runs its leader's plan or its state machine,
// assigns formation slots and moves the formation. It changes only its own SquadMind.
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
/// The leader has a new order, which is waiting to be spoken on the radio.
struct OrderAnnounced {
    ai::ConceptKey topic{};
};

/// The order for one task of a plan has reached the ships.
struct TaskAssigned {
    ai::Decomposition plan;
    std::size_t entry = 0;
    SmallVector<SquadMemberAssignment, 12> assignments;
};

/// A rule kept triggering itself and has been stopped. If `overflowed` is set, the rule had too
/// many matches, and all the squad's rules have been stopped.
struct RunawayRuleStopped {
    ai::RuleKey rule{};
    bool overflowed = false;
};

}  // namespace squad_event

using SquadEvent =
    std::variant<ai::StateChange, squad_event::FormationChanged, squad_event::LeaderPromoted,
                 squad_event::OrderReceived, ai::Decomposition, squad_event::OrderAnnounced,
                 squad_event::TaskAssigned, ai::RuleFiring, squad_event::RunawayRuleStopped>;

struct SquadEventsAndMessages {
    std::vector<SquadEvent> events;
    std::vector<OutgoingMessage> messages;
};

/// Runs one update. `signal` answers the squad's `wants_gate` request. `result` is overwritten, so
/// that its memory is reused.
void update_squad(const World& world, const GameContent& content, const ShipSpatialIndex& index,
                  SquadMind& squad, const MindStore& minds, ai::Signal signal,
                  SquadEventsAndMessages& result);

/// Handles one message. The squad accepts an escort request only if `may_escort` is true, which
/// means that no other squad has accepted it.
std::optional<SquadEvent> receive(SquadMind& squad, const SquadDef& def,
                                  const ai::Envelope<Message>& envelope, Ticks now,
                                  bool may_escort);

/// Returns the role of `ship` in the squad, or nullopt until the squad has a formation.
std::optional<SquadRole> squad_role_of(const SquadMind& squad, const GameContent& content,
                                       ShipId ship);

}  // namespace toroids

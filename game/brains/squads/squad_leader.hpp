// Squad tactics by hierarchical task network (HTN) planning. The leader decomposes its playbook
// into a sequence of primitive tasks (orders). The current task's operator gives each ship an
// assignment. While the leader has a plan, the squad's state machine is suspended.
#pragma once

#include "brains/squads/squad_context.hpp"
#include "brains/squads/squad_think.hpp"

namespace toroids {

/// One kind of order. Its `update` gives every ship an assignment, on every tick.
struct HtnOperator {
    std::string_view name;
    BoundedVector<std::string_view, 4> settings;
    ai::Status (*update)(const SquadContext&, const ActionSettings&, LeaderState&) = nullptr;
    void (*enter)(const SquadContext&, LeaderState&) = nullptr;
};

// htn_operators.cpp
const HtnOperator& htn_operator(ActionId id);
void declare_htn_operators(BrainVocabulary& vocabulary);

/// Chooses the squad's focus target, and copies the members' newest sighting of it into the squad's
/// target memory.
void share_sightings(SquadMind& squad, std::span<const ai::Member> ships, const MindStore& minds,
                     const Space& space, Ticks now);

/// Runs the leader's plan, and returns true if it has one. The leader plans only when `may_decide`
/// is true, or when a plan ends.
bool update_leader(const SquadContext& context, const SquadPlaybook& playbook, bool may_decide,
                   SquadEventsAndMessages& result);

}  // namespace toroids

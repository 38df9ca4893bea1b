// A leader's turn: it plans with its playbook, and turns the current task into an errand for each
// ship. While it has a plan, the squad's state machine waits.
#pragma once

#include "brains/squads/squad_context.hpp"
#include "brains/squads/squad_think.hpp"

namespace toroids {

/// One kind of order. It gives every ship an errand, on every tick.
struct HtnOperator {
    std::string_view name;
    BoundedVector<std::string_view, 4> settings;
    ai::Status (*update)(const SquadContext&, const ActionSettings&, LeaderState&) = nullptr;
    void (*enter)(const SquadContext&, LeaderState&) = nullptr;
};

// htn_operators.cpp
const HtnOperator& manoeuvre(ActionId id);
void declare_manoeuvres(BrainVocabulary& words);

/// What one sees, all know: puts the freshest sighting of the quarry in the squad's memory.
void pool_sightings(SquadMind& squad, std::span<const ai::Member> ships, const MindStore& minds,
                    const Torus& torus, Ticks now);

/// Returns whether the leader has a plan. It plans only on its `turn`, or when a plan ends.
bool command(const SquadContext& council, const SquadPlaybook& playbook, bool turn,
             SquadThinkResult& thought);

}  // namespace toroids

// A leader's turn: it plans with its playbook, and turns the current task into an errand for each
// ship. While it has a plan, the squad's state machine waits.
#pragma once

#include "brains/squads/council.hpp"
#include "brains/squads/lead.hpp"

namespace toroids {

/// One kind of order. It gives every ship an errand, on every tick.
struct Manoeuvre {
    std::string_view name;
    BoundedVector<std::string_view, 4> settings;
    ai::Status (*update)(const Council&, const ActionSettings&, Leadership&) = nullptr;
    void (*enter)(const Council&, Leadership&) = nullptr;
};

// manoeuvres.cpp
const Manoeuvre& manoeuvre(ActionId id);
void declare_manoeuvres(Words& words);

/// What one sees, all know: puts the freshest sighting of the quarry in the squad's memory.
void pool_sightings(Squad& squad, std::span<const ai::Member> ships, const Minds& minds,
                    const Torus& torus, Ticks now);

/// Returns whether the leader has a plan. It plans only on its `turn`, or when a plan ends.
bool command(const Council& council, const Playbook& playbook, bool turn, SquadThought& thought);

}  // namespace toroids

// All that a tick works in, kept from one to the next so that a steady tick does not allocate. No
// result depends on what an earlier tick left here. Private to this layer.
#pragma once

#include "brains/hearing.hpp"
#include "brains/think.hpp"
#include "match/match.hpp"
#include "sim/step_memory.hpp"

namespace toroids {

/// What this tick's thinking has asked for.
struct Requests {
    std::vector<ai::TokenRequest> tokens;
    std::vector<std::size_t> attackers;  ///< the ships that asked for those, by index
    std::vector<ai::ClaimRequest> claims;
    std::vector<std::pair<Seat, float>> dodges;

    void clear() {
        tokens.clear();
        attackers.clear();
        claims.clear();
        dodges.clear();
    }
};

struct Workspace {
    Workspace(const World& world, const Content& content)
        : surroundings(world, content), step(world.torus) {}

    Surroundings surroundings;
    Thought thought;
    SquadThought squad_thought;
    Requests requests;
    std::vector<Command> commands;
    StepMemory step;
    Events events;
    std::vector<Ear> ears;
    std::vector<SquadNews> squad_news;
    std::vector<ai::RadioNews> radio_news;
};

}  // namespace toroids

// All that a tick works in, kept from one to the next so that a steady tick does not allocate. No
// result depends on what an earlier tick left here. Private to this layer.
#pragma once

#include "brains/senses/hearing.hpp"
#include "brains/think.hpp"
#include "match/match.hpp"
#include "sim/step_scratch.hpp"

namespace toroids {

/// What this tick's thinking has asked for.
struct ResourceRequests {
    std::vector<ai::TokenRequest> tokens;
    std::vector<std::size_t> attackers;  ///< the ships that asked for those, by index
    std::vector<ai::ClaimRequest> claims;
    std::vector<std::pair<PlayerSeat, float>> dodges;

    void clear() {
        tokens.clear();
        attackers.clear();
        claims.clear();
        dodges.clear();
    }
};

struct TickScratch {
    TickScratch(const World& world, const GameContent& content)
        : surroundings(world, content), step(world.torus) {}

    PerceptionSystem surroundings;
    ThinkResult thought;
    SquadThinkResult squad_thought;
    ResourceRequests requests;
    std::vector<Command> commands;
    StepScratch step;
    Events events;
    std::vector<HearingListener> ears;
    std::vector<SquadEvent> squad_news;
    std::vector<ai::RadioNews> radio_news;
};

}  // namespace toroids

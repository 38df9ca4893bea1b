// The buffers that a tick uses, kept between ticks so that a steady-state tick does not allocate.
// No result depends on what an earlier tick left here. Private to this layer.
#pragma once

#include "brains/senses/hearing.hpp"
#include "brains/think.hpp"
#include "match/match.hpp"
#include "sim/step_scratch.hpp"

namespace toroids {

/// The requests and dodge observations that minds have produced on this tick.
struct TokenAndGateRequests {
    std::vector<ai::TokenRequest> tokens;
    /// Indices of the ships that requested attack tokens.
    std::vector<std::size_t> attackers;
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
        : perception(world, content), step(world.space) {}

    PerceptionSystem perception;
    ShipEventsAndMessages think_result;
    SquadEventsAndMessages squad_think_result;
    TokenAndGateRequests requests;
    std::vector<Command> commands;
    StepScratch step;
    Events events;
    std::vector<HearingListener> listeners;
    std::vector<SquadEvent> squad_events;
    std::vector<ai::RadioNews> radio_events;
};

}  // namespace toroids

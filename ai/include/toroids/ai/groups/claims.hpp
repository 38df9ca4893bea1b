// Queuing at a chokepoint (a gate) by cell reservation. The space before the gate is divided into
// cells, which are rings round its centre, so that agents from any direction merge into single
// file. An agent moves only while it can claim the next cell, and traffic runs one way at a time.
//
// The scheme cannot deadlock. The agent nearest the gate never waits for a cell, so every queue
// drains. Each direction gets a time slice. Every agent repeats its request on every tick, so no
// cell stays claimed by an agent that has died or gone elsewhere.
#pragma once

#include <algorithm>
#include <cmath>
#include <vector>

#include "toroids/ai/core/ticks.hpp"
#include "toroids/ai/groups/gates.hpp"

namespace toroids::ai {

struct ClaimRequest {
    std::uint32_t agent = 0;
    std::uint32_t side = 0;  ///< The agent's team. Agents queue only with their own side.
    Crossing crossing;
    /// See Crossing::distance. If empty, the agent claims only a direction and no cell, as a squad
    /// does.
    std::optional<float> distance;
    bool leads = false;  ///< Others are following this agent, so it must not wait for them.
};

enum class Signal : std::uint8_t {
    Go,
    Wait,     ///< The next cell is taken.
    GiveWay,  ///< Traffic is coming the other way.
};

struct Claims {
    struct Claim {
        ClaimRequest request;
        Signal signal = Signal::Go;
    };
    struct Flow {
        std::uint32_t side = 0;
        Crossing crossing;
        Ticks since;
    };
    std::vector<Claim> claims;
    std::vector<Flow> flows;

    /// Resolves the claims. Call once a tick with all of that tick's requests, at most one from
    /// each agent. After `time_slice`, a direction yields to the other as soon as the gate itself
    /// is empty.
    void settle(std::span<const ClaimRequest> requests, float cell_size, Ticks time_slice,
                Ticks now);

    /// Returns Go for an agent that made no request.
    Signal signal(std::uint32_t agent) const;
};

/// Cells count outwards from the gate, from zero, and are negative beyond it.
inline int cell_at(float distance, float cell_size) {
    // The limit keeps the result an int for any cell size, even zero or NaN.
    constexpr float max_cell = 1e9f;
    return static_cast<int>(
        std::max(-max_cell, std::min(max_cell, std::floor(distance / cell_size))));
}

}  // namespace toroids::ai

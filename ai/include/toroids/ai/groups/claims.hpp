// Filing through a gate. The ground before it is cut into cells: rings round its middle, so that
// agents coming from any side merge like a zip. An agent moves only while it can claim the next
// cell, and traffic runs one way at a time.
//
// It cannot deadlock. The agent nearest the gate never waits for a cell, so every queue drains; the
// other way gets its turn; and an agent asks afresh on every tick, so nothing is left claimed by
// one that has died or gone elsewhere.
#pragma once

#include <vector>

#include "toroids/ai/core/ticks.hpp"
#include "toroids/ai/groups/gates.hpp"

namespace toroids::ai {

struct ClaimRequest {
    std::uint32_t agent = 0;
    std::uint32_t side = 0;  ///< agents queue only with those on the same side
    Crossing crossing;
    /// As Crossing::distance. With none, it asks only for its direction, as a squad does.
    std::optional<float> distance;
    bool leads = false;  ///< others are following it, so it must not wait for them
};

enum class TrafficSignal : std::uint8_t {
    Go,
    Wait,     ///< the next cell is taken
    GiveWay,  ///< traffic is coming the other way
};

struct Claims {
    struct CellClaim {
        ClaimRequest request;
        TrafficSignal signal = TrafficSignal::Go;
    };
    struct TrafficFlow {
        std::uint32_t side = 0;
        Crossing crossing;
        Ticks since;
    };
    std::vector<CellClaim> claims;
    std::vector<TrafficFlow> flows;

    /// Call once a tick with all of that tick's requests, at most one from each agent. After
    /// `turn`, a direction yields to the other as soon as the gate itself is empty.
    void settle(std::span<const ClaimRequest> requests, float cell_size, Ticks turn, Ticks now);

    /// Go, for an agent that did not ask.
    TrafficSignal signal(std::uint32_t agent) const;
};

/// Cells count outwards from the gate, from zero, and are negative beyond it.
inline int cell_at(float distance, float cell_size) {
    return static_cast<int>(std::floor(distance / cell_size));
}

}  // namespace toroids::ai

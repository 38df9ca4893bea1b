// Attack tokens keep a crowd fair: only so many may attack one target at once, and they take turns.
//
// An agent asks on every tick that it wants to attack. There is no call to give a token back: one
// that stops asking, because it fled, was interrupted or died, has lost it. So none can leak.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "toroids/ai/core/ticks.hpp"

namespace toroids::ai {

/// Agents and targets are the caller's own numbers.
struct TokenRequest {
    std::uint32_t agent = 0;
    std::uint32_t target = 0;
    bool committed = false;  ///< in the middle of a blow: a holder is not made to yield now

    bool same_as(const TokenRequest& other) const {
        return agent == other.agent && target == other.target;
    }
};

struct AttackTokens {
    struct TokenClaim {
        TokenRequest request;
        bool held = false;
        Ticks since;  ///< when it was granted
    };
    std::vector<TokenClaim> queue;  ///< the longest waiting first

    /// Call once a tick with all of that tick's requests, at most one from each agent. A holder
    /// goes to the back of the queue after `turn`. Quadratic in the requests.
    void settle(std::span<const TokenRequest> requests, int per_target, Ticks turn, Ticks now);

    bool holds(std::uint32_t agent) const;
};

}  // namespace toroids::ai

// Attack tokens: a limit on how many agents may attack one target at once. Agents take turns, which
// keeps a fight against a crowd fair.
//
// An agent requests a token on every tick that it wants to attack. There is no release call: an
// agent that stops requesting, because it fled, was interrupted or died, loses its token. So tokens
// cannot leak.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "toroids/ai/core/ticks.hpp"

namespace toroids::ai {

/// Agents and targets are identified by the caller's own ids.
struct TokenRequest {
    std::uint32_t agent = 0;
    std::uint32_t target = 0;
    /// The agent is in mid-attack, so it keeps its token past the hold time.
    bool committed = false;
    /// The attack must happen now or be wasted. It goes before the others that are waiting, and
    /// takes the token of a holder that is neither committed nor urgent.
    bool urgent = false;

    bool same_as(const TokenRequest& other) const {
        return agent == other.agent && target == other.target;
    }
};

struct AttackTokens {
    struct TokenClaim {
        TokenRequest request;
        bool held = false;
        Ticks since;  ///< When the token was granted.
    };
    std::vector<TokenClaim> queue;  ///< The urgent claims, then the others, each oldest first.

    /// Grants and revokes tokens. Call once per tick with all of that tick's requests, at most one
    /// per agent. After `hold_time`, a holder queues again behind the others of its urgency.
    /// If `per_target` is zero or less, no token is granted. Quadratic in the number of requests.
    void settle(std::span<const TokenRequest> requests, int per_target, Ticks hold_time, Ticks now);

    bool holds(std::uint32_t agent) const;
};

}  // namespace toroids::ai

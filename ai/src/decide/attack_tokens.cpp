#include "toroids/ai/decide/attack_tokens.hpp"

#include <algorithm>

namespace toroids::ai {

void AttackTokens::settle(std::span<const TokenRequest> requests, int per_target, Ticks hold_time,
                          Ticks now) {
    std::erase_if(queue, [&](const TokenClaim& claim) {
        const auto renewal = std::ranges::find_if(
            requests, [&](const TokenRequest& request) { return request.same_as(claim.request); });
        if (renewal == requests.end()) return true;
        return claim.held && now - claim.since >= hold_time && !renewal->committed;
    });
    for (const TokenRequest& request : requests) {
        const auto is_this = [&](const TokenClaim& claim) {
            return request.same_as(claim.request);
        };
        const auto claim = std::ranges::find_if(queue, is_this);
        (claim != queue.end() ? *claim : queue.emplace_back()).request = request;
    }
    const auto is_urgent = [](const TokenClaim& claim) { return claim.request.urgent; };
    for (auto next = queue.begin(); next != queue.end(); ++next) {
        if (is_urgent(*next))
            std::rotate(std::find_if_not(queue.begin(), next, is_urgent), next, next + 1);
    }
    for (TokenClaim& claim : queue) {
        const auto holds_same_target = [&](const TokenClaim& other) {
            return other.held && other.request.target == claim.request.target;
        };
        if (claim.held) continue;
        if (std::ranges::count_if(queue, holds_same_target) >= per_target) {
            const auto yielding = std::ranges::find_if(queue, [&](const TokenClaim& other) {
                return holds_same_target(other) && !other.request.committed && !is_urgent(other);
            });
            if (!is_urgent(claim) || yielding == queue.end()) continue;
            yielding->held = false;
        }
        claim.held = true;
        claim.since = now;
    }
}

bool AttackTokens::holds(std::uint32_t agent) const {
    return std::ranges::any_of(
        queue, [&](const TokenClaim& claim) { return claim.held && claim.request.agent == agent; });
}

}  // namespace toroids::ai

#include "toroids/ai/planning/action_failures.hpp"

#include <algorithm>
#include <cstddef>

namespace toroids::ai {
namespace {

FailedAction& failure_entry_for(ActionFailures& failures, ActionKey action, Ticks now) {
    auto& entries = failures.entries;
    entries.erase_if([&](const FailedAction& entry) {
        return std::max(entry.banned_until, entry.penalty_until) <= now;
    });
    auto* const found = std::ranges::find(entries, action, &FailedAction::action);
    if (found != entries.end()) return *found;
    entries.push_back({action, now, now});
    return entries.back();
}

}  // namespace

void ActionFailures::ban(const GoapSettings& settings, ActionKey action, bool has_stalled,
                         Ticks now) {
    FailedAction* oldest = nullptr;
    std::size_t banned = 0;
    for (FailedAction& other : entries) {
        if (other.banned_until <= now || other.action == action) continue;
        ++banned;
        if (oldest == nullptr || other.banned_until < oldest->banned_until) oldest = &other;
    }
    if (oldest != nullptr && banned == settings.max_bans) oldest->banned_until = now;

    FailedAction& entry = failure_entry_for(*this, action, now);
    entry.banned_until = deadline(now, settings.ban_duration);
    entry.has_stalled = has_stalled;
}

void ActionFailures::penalise(const FailurePenalty& penalty, ActionKey action, Ticks now) {
    Ticks& until = failure_entry_for(*this, action, now).penalty_until;
    until = std::min(deadline(std::max(until, now), penalty.duration),
                     deadline(now, penalty.max_duration));
}

void ActionFailures::raise_costs(const FailurePenalty& penalty, std::span<Cost> costs,
                                 Ticks now) const {
    for (const FailedAction& entry : entries) {
        const auto i = static_cast<std::size_t>(entry.action);
        if (i >= costs.size()) continue;
        if (now < entry.banned_until) {
            costs[i] = ruled_out;
        } else if (now < entry.penalty_until) {
            const float intervals_left = static_cast<float>((entry.penalty_until - now).count) /
                                         static_cast<float>(penalty.interval.count);
            costs[i] += Cost{penalty.cost * intervals_left};
        }
    }
}

}  // namespace toroids::ai

// A forward-chaining production system. Its recognise-act cycle matches rules, resolves the
// conflict and fires one rule, and repeats until nothing is left to fire.
//
// Refraction: a match fires once, and can fire again only after it has stopped matching and matched
// again. A rule can retrigger itself in that way, so the firings in a cycle are limited.
#pragma once

#include "toroids/ai/rules/choice.hpp"
#include "toroids/ai/rules/rete.hpp"

namespace toroids::ai {

/// The maximum number of firings in one cycle. Remaining matches wait for the next cycle.
inline constexpr std::size_t max_firings = 200;
/// The default capacity of a run's working memory.
inline constexpr std::size_t max_matches = 5000;

/// Rules and their Rete network. Built once, and shared between agents.
class RuleSet {
public:
    /// Throws std::invalid_argument for an invalid rule, as ReteNetwork does.
    explicit RuleSet(std::vector<Rule> rules)
        : rules_(std::move(rules)), network_(std::make_shared<const ReteNetwork>(rules_)) {}

    std::span<const Rule> rules() const { return rules_; }
    const Rule& rule(RuleKey key) const { return rules_[static_cast<std::size_t>(key)]; }
    const std::shared_ptr<const ReteNetwork>& network() const { return network_; }

private:
    std::vector<Rule> rules_;
    std::shared_ptr<const ReteNetwork> network_;
};

/// One agent's state for a RuleSet: a plain value.
struct RuleRun {
    /// `capacity` limits the partial and complete matches, as in WorkingMemory.
    explicit RuleRun(const RuleSet& set, std::size_t capacity = max_matches)
        : memory(set.network(), capacity), last_fired(set.rules().size()) {}

    WorkingMemory memory;
    std::uint32_t firings = 0;
    /// By rule: the value of `firings` when it last fired.
    std::vector<std::uint32_t> last_fired;
    detail::SortedSet<RuleKey> stopped;  ///< Runaway rules, which never fire again.
};

/// One firing: a trace record, and what the caller needs to carry out the rule's actions.
struct RuleFiring {
    RuleMatch match;
    BoundedVector<RuleMatch, 4> rivals;  ///< The first few other matches in the conflict set.
};

struct RecogniseActCycle {
    SmallVector<RuleFiring, 8>
        firings;  ///< In order. A match that fired repeatedly is listed once.
    /// The rule that was stopped, if the cycle reached max_firings with one of that rule's matches
    /// changing facts repeatedly.
    std::optional<RuleKey> runaway;
};

RecogniseActCycle run_rules(const RuleSet& set, RuleRun& run, ConflictResolution policy,
                            Random& random);

}  // namespace toroids::ai

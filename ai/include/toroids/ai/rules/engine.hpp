// The cycle of a rule system: match, choose, fire, and again, until nothing is left to fire.
//
// A match fires once. It can fire again only after it has stopped matching and begun afresh. That
// is also how a rule comes to feed itself, so a cycle has a bound.
#pragma once

#include "toroids/ai/rules/choice.hpp"
#include "toroids/ai/rules/rete.hpp"

namespace toroids::ai {

/// The most firings in one cycle. What is left over waits for the next.
inline constexpr std::size_t max_firings = 200;
/// The capacity of a run's working memory.
inline constexpr std::size_t max_matches = 5000;

/// Built once, and shared.
class RuleSet {
public:
    explicit RuleSet(std::vector<Rule> rules)
        : rules_(std::move(rules)), network_(std::make_shared<const ReteNetwork>(rules_)) {}

    std::span<const Rule> rules() const { return rules_; }
    const Rule& rule(RuleKey key) const { return rules_[static_cast<std::size_t>(key)]; }
    const std::shared_ptr<const ReteNetwork>& network() const { return network_; }

private:
    std::vector<Rule> rules_;
    std::shared_ptr<const ReteNetwork> network_;
};

/// One agent's use of a RuleSet: a plain value.
struct RuleRun {
    explicit RuleRun(const RuleSet& set)
        : memory(set.network(), max_matches), last_fired(set.rules().size()) {}

    WorkingMemory memory;
    std::uint32_t firings = 0;
    std::vector<std::uint32_t> last_fired;  ///< by rule: what `firings` was then
    detail::SortedSet<RuleKey> stopped;     ///< these fed themselves, and never fire again
};

/// A trace record, and what the caller needs to carry out the rule's deeds.
struct RuleFiring {
    RuleMatch match;
    BoundedVector<RuleMatch, 4> rivals;  ///< the first few that could have fired instead
};

struct RuleCycle {
    SmallVector<RuleFiring, 8>
        firings;  ///< in order; a match that fired more than once is here once
    /// If the bound was reached with some match changing facts over and over: its rule, now
    /// stopped.
    std::optional<RuleKey> runaway;
};

RuleCycle run_rules(const RuleSet& set, RuleRun& run, ConflictResolution policy, Random& random);

}  // namespace toroids::ai

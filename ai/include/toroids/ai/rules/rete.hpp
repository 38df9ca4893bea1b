// Rete: a matcher that remembers, so that one changed fact costs only the work that it causes.
//
// A *filter* tests what a clause asks of one fact alone, and keeps the facts that pass. A *join*
// is one clause of a rule: it keeps the partial matches of the clauses before it, and extends
// them with the facts in its filter. Equal tests share a filter, and rules that begin alike share
// their first joins. A change enters at the filters of its attribute and flows down to the matches.
//
// The ReteNetwork is built once and shared. A WorkingMemory is one agent's facts and partial
// matches: a copy is a snapshot. Everything is kept in order, so nothing depends on the order in
// which facts arrived.
#pragma once

#include <limits>
#include <map>
#include <memory>

#include "toroids/ai/core/small_vector.hpp"
#include "toroids/ai/detail/sorted.hpp"
#include "toroids/ai/rules/rule.hpp"

namespace toroids::ai {

class ReteNetwork {
public:
    explicit ReteNetwork(std::span<const Rule> rules);

    std::size_t filter_count() const { return filters_.size(); }
    std::size_t join_count() const { return joins_.size(); }

private:
    friend class WorkingMemory;

    struct AlphaTest {
        Attribute attribute{};
        std::optional<Value> subject;
        Relation relation = Relation::Equal;
        std::optional<Value> value;

        friend auto operator<=>(const AlphaTest&, const AlphaTest&) = default;
    };

    struct AlphaNode {
        AlphaTest test;
        std::vector<std::size_t> joins;  // each after all that come before it in a rule
    };

    // Where partial matches go next.
    struct Successors {
        std::vector<std::size_t> joins;
        std::vector<RuleKey> rules;  // that end here
    };

    struct JoinNode {
        Clause clause;
        std::optional<std::size_t> filter;  // none for a comparison
        std::optional<Variable> key;        // a bound variable that a fact must have...
        bool key_is_value = false;          // ...as its value, or else as its subject
        Successors outlet;
    };

    void add_join(const Clause& clause, std::size_t bound,
                  std::map<AlphaTest, std::size_t>& filters);

    std::vector<AlphaNode> filters_;
    std::vector<std::vector<std::size_t>> filters_by_attribute_;
    std::vector<JoinNode> joins_;
    Successors root_;
};

using Triples = SmallVector<Triple, 96>;

class WorkingMemory {
public:
    struct Activation {
        int support = 0;     ///< the ways in which the facts bear it out
        bool fired = false;  ///< since it last began to match
    };

    /// Clauses that share no variable multiply their matches, so `capacity` bounds the partial and
    /// whole matches that are kept. Past it the memory *overflows*, and matches nothing ever again.
    explicit WorkingMemory(std::shared_ptr<const ReteNetwork> network,
                           std::size_t capacity = std::numeric_limits<std::size_t>::max());

    /// Both return whether anything changed.
    bool add(const Triple& fact);
    bool remove(const Triple& fact);
    /// Makes `fresh` the only facts of the attributes up to and including `last`. It adds before it
    /// removes, so a match that holds both before and after is never interrupted.
    void replace(Attribute last, Triples fresh);
    template <class Predicate>
    void remove_if(Predicate unwanted) {
        for (std::size_t i = 0; i < facts_.size();) {
            if (!unwanted(facts_[i]) || !remove(facts_[i])) ++i;
        }
    }

    const detail::SortedSet<Triple>& facts() const { return facts_; }
    const detail::SortedMap<RuleMatch, Activation>& matches() const { return matches_; }
    /// The rule that was being matched when it overflowed.
    std::optional<RuleKey> overflow() const { return overflow_; }
    /// It is one of matches().
    void mark_fired(const RuleMatch& match) { matches_.lower_bound(match)->second.fired = true; }

private:
    using ValuePairs = detail::SortedSet<std::pair<Value, Value>>;

    struct AlphaMemory {
        ValuePairs by_subject;  // (subject, value)
        ValuePairs by_value;    // (value, subject)
    };

    struct BetaToken {
        int support = 0;
        int blockers = 0;  // of a negated clause: the facts that fit it
    };
    using BetaMemory =
        detail::SortedMap<std::pair<Value, Bindings>, BetaToken>;  // by the join's key first

    // `change` is +1 or -1 throughout.
    void propagate(const Triple& fact, int change);
    void fact_arrives(std::size_t index, const Triple& fact, int change);
    void partial_arrives(std::size_t index, const Bindings& bindings, int change);
    void pass_on(const ReteNetwork::Successors& outlet, const Bindings& bindings, int change);

    std::shared_ptr<const ReteNetwork> network_;
    detail::SortedSet<Triple> facts_;
    std::vector<AlphaMemory> passed_;   // by filter
    std::vector<BetaMemory> partials_;  // by join
    detail::SortedMap<RuleMatch, Activation> matches_;
    std::size_t capacity_;
    std::size_t partial_count_ = 0;
    std::optional<RuleKey> overflow_;
};

}  // namespace toroids::ai

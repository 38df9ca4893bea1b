// The Rete algorithm: an incremental matcher. It stores partial matches, so a changed fact costs
// only the work that the change causes.
//
// An *alpha node* applies a clause's constant tests to a single fact, and its alpha memory holds
// the facts that pass. A *join node* is one clause of a rule: its beta memory holds the tokens
// (partial matches) of the clauses before it, which it extends with the facts in its alpha memory.
// Equal tests share an alpha node, and rules with the same first clauses share those join nodes. A
// change enters at the alpha nodes of its attribute and propagates down to the activations
// (complete matches).
//
// The ReteNetwork is built once and shared. A WorkingMemory is one agent's facts and partial
// matches: a copy is a snapshot. Every memory is kept sorted, so nothing depends on the order in
// which facts were added.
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
    /// Throws std::invalid_argument if a rule is beyond a limit in rule.hpp or bindings.hpp, uses a
    /// variable before binding it, or adds or removes something other than a plain fact.
    explicit ReteNetwork(std::span<const Rule> rules);

    std::size_t alpha_node_count() const { return alpha_nodes_.size(); }
    std::size_t join_count() const { return joins_.size(); }

private:
    friend class WorkingMemory;

    struct AlphaTest {
        Attribute attribute{};
        std::optional<Value> subject;
        ComparisonOperator relation = ComparisonOperator::Equal;
        std::optional<Value> value;

        friend auto operator<=>(const AlphaTest&, const AlphaTest&) = default;
    };

    struct AlphaNode {
        AlphaTest test;
        std::vector<std::size_t> joins;  // Each join is listed after its ancestors.
    };

    // The nodes and rules that receive a node's output tokens.
    struct ReteSuccessors {
        std::vector<std::size_t> joins;
        std::vector<RuleKey> rules;  // The rules whose last clause is this node.
    };

    struct JoinNode {
        Clause clause;
        std::optional<std::size_t> alpha_node;  // Empty for a comparison, which reads no fact.
        std::optional<Variable> key;  // The join key: a bound variable that a fact must match.
        // Whether `key` is matched with the fact's value, not its subject.
        bool key_is_value = false;
        ReteSuccessors successors;
    };

    void add_join(const Clause& clause, std::size_t bound,
                  std::map<AlphaTest, std::size_t>& alpha_by_test);

    std::vector<AlphaNode> alpha_nodes_;
    std::vector<std::vector<std::size_t>> alpha_nodes_by_attribute_;
    std::vector<JoinNode> joins_;
    ReteSuccessors root_;
};

using Triples = SmallVector<Triple, 96>;

class WorkingMemory {
public:
    struct Activation {
        int support = 0;     ///< The number of combinations of facts that produce this match.
        bool fired = false;  ///< Whether it has fired since it last began to match.
    };

    /// Clauses that share no variable multiply their matches, so `capacity` limits the number of
    /// partial and complete matches. Beyond it the memory *overflows*, and never matches again.
    explicit WorkingMemory(std::shared_ptr<const ReteNetwork> network,
                           std::size_t capacity = std::numeric_limits<std::size_t>::max());

    /// add() and remove() return whether the set of facts changed.
    bool add(const Triple& fact);
    bool remove(const Triple& fact);
    /// Replaces all facts of the attributes up to and including `last` with `new_facts`. It adds
    /// before it removes, so a match that holds both before and after is never interrupted.
    void replace(Attribute last, Triples new_facts);
    template <class Predicate>
    void remove_if(Predicate unwanted) {
        for (std::size_t i = 0; i < facts_.size();) {
            if (!unwanted(facts_[i]) || !remove(facts_[i])) ++i;
        }
    }

    const detail::SortedSet<Triple>& facts() const { return facts_; }
    const detail::SortedMap<RuleMatch, Activation>& matches() const { return matches_; }
    /// The rule that was being matched when the memory overflowed, if it has.
    std::optional<RuleKey> overflow() const { return overflow_; }
    /// `match` must be one of matches().
    void mark_fired(const RuleMatch& match) { matches_.lower_bound(match)->second.fired = true; }

private:
    using SubjectValuePairs = detail::SortedSet<std::pair<Value, Value>>;

    struct AlphaMemory {
        SubjectValuePairs by_subject;  // (subject, value)
        SubjectValuePairs by_value;    // (value, subject)
    };

    struct BetaToken {
        int support = 0;
        int blockers = 0;  // For a negated clause: the number of facts that match it.
    };
    using BetaMemory =
        detail::SortedMap<std::pair<Value, Bindings>, BetaToken>;  // Sorted by join key first.

    // In these four methods, `change` is +1 for an addition and -1 for a removal.
    void propagate(const Triple& fact, int change);
    void right_activate(std::size_t index, const Triple& fact, int change);
    void left_activate(std::size_t index, const Bindings& bindings, int change);
    void activate_successors(const ReteNetwork::ReteSuccessors& successors,
                             const Bindings& bindings, int change);

    std::shared_ptr<const ReteNetwork> network_;
    detail::SortedSet<Triple> facts_;
    std::vector<AlphaMemory> alpha_memories_;  // By alpha node.
    std::vector<BetaMemory> beta_memories_;    // By join node.
    detail::SortedMap<RuleMatch, Activation> matches_;
    std::size_t capacity_;
    std::size_t token_count_ = 0;
    std::optional<RuleKey> overflow_;
};

}  // namespace toroids::ai

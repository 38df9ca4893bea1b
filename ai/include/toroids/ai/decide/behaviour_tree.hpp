// Behaviour trees: selector, sequence and parallel nodes over action and condition leaves, ticked
// from the root. A tree is immutable and shared. One agent's progress through it is a TreeRun, a
// plain value of under 256 bytes.
//
// Actions are implemented by a *host*: any object with start(), tick() and stop(), each taking a
// BehaviourNodeKey. tick() returns a Status. Each start is followed by exactly one stop, whether
// the action ends or is interrupted, and an interrupted action is stopped before its replacement
// starts.
//
// Decorators (guard, timeout, cooldown, repeater, inverter) are fields of a node, not separate
// nodes. Any node may have any of them, which keeps a tree shallow enough to read.
#pragma once

#include <algorithm>
#include <array>
#include <optional>
#include <span>

#include "toroids/ai/core/status.hpp"
#include "toroids/ai/core/ticks.hpp"
#include "toroids/ai/knowledge/condition.hpp"

namespace toroids::ai {

/// An index into BehaviourTree::nodes.
enum class BehaviourNodeKey : std::uint8_t { Root };
inline constexpr std::size_t max_tree_nodes = 56;

struct BehaviourNode {
    enum class Kind : std::uint8_t {
        Action,
        Condition,  ///< Succeeds at once if its `when` holds.
        /// Runs the first child that does not fail. It is reactive: earlier children are retried on
        /// every tick, so one that becomes possible interrupts a later one.
        Selector,
        Sequence,  ///< Runs each child in turn, until one fails.
        /// Runs all its children at once, and must have at least one. It ends with its first
        /// child's result, and then stops the others. Another child that ends sooner is not
        /// restarted.
        Parallel,
    };

    std::string name;
    Kind kind = Kind::Action;
    /// Each child comes later in the tree than this node, and has no other parent.
    std::vector<BehaviourNodeKey> children;

    /// Guard, checked on every tick. When it is false, the node stops and fails.
    Condition when;
    std::optional<Ticks> limit;  ///< Timeout: after this long, the node stops and succeeds.
    /// The node fails for this long after it ends or is interrupted. A node that fails on its first
    /// tick without starting an action gets no cooldown.
    Ticks cooldown;
    bool repeats = false;  ///< After a success, the node starts again on the next tick.
    bool inverts = false;  ///< Swaps success and failure, whatever their cause.
};

struct BehaviourTree {
    std::vector<BehaviourNode> nodes;  ///< At least one, and at most max_tree_nodes.

    const BehaviourNode& node(BehaviourNodeKey key) const {
        return nodes[static_cast<std::size_t>(key)];
    }
};

/// A set of nodes, with one bit for each.
struct BehaviourNodeSet {
    std::uint64_t bits = 0;

    friend constexpr bool operator==(BehaviourNodeSet, BehaviourNodeSet) = default;
    constexpr bool has(BehaviourNodeKey key) const { return (bits & bit(key)) != 0; }
    constexpr void set(BehaviourNodeKey key, bool on) {
        bits = on ? bits | bit(key) : bits & ~bit(key);
    }

private:
    static constexpr std::uint64_t bit(BehaviourNodeKey key) {
        return std::uint64_t{1} << static_cast<unsigned>(key);
    }
};

struct TreeRun {
    BehaviourNodeSet running;
    /// The finished children of a running parallel, and repeating actions between two repeats.
    BehaviourNodeSet at_rest;
    /// For a running node, when it began. For any other node, when its cooldown ends.
    std::array<Ticks, max_tree_nodes> clocks{};

    Ticks& clock(BehaviourNodeKey key) { return clocks[static_cast<std::size_t>(key)]; }
};

template <class Host>
concept TreeHost = requires(Host& host, BehaviourNodeKey node) {
    host.start(node);
    { host.tick(node) } -> std::same_as<Status>;
    host.stop(node);
};

/// Runs one tick of one agent's tree. It visits each node at most once, and does not allocate.
template <TreeHost Host>
class TreeTicker {
public:
    TreeTicker(const BehaviourTree& tree, TreeRun& run, const Blackboard& facts, Ticks now,
               Host& host)
        : tree_(tree), run_(run), facts_(facts), now_(now), host_(host) {}

    Status tick(BehaviourNodeKey key = BehaviourNodeKey::Root) {
        const BehaviourNode& node = tree_.node(key);
        const Status status = tick_decorators(key, node);
        if (status == Status::Running) return status;
        stop(key);
        return (status == Status::Success) != node.inverts ? Status::Success : Status::Failure;
    }

    /// Stops a node and all its running descendants, innermost first.
    void stop(BehaviourNodeKey key = BehaviourNodeKey::Root) {
        if (!run_.running.has(key)) return;
        stop_action_and_children(key);
        run_.running.set(key, false);
        run_.clock(key) = now_ + tree_.node(key).cooldown;
    }

private:
    void stop_action_and_children(BehaviourNodeKey key) {
        const BehaviourNode& node = tree_.node(key);
        for (const BehaviourNodeKey child : node.children) {
            stop(child);
            run_.at_rest.set(child, false);
        }
        if (node.kind == BehaviourNode::Kind::Action && !run_.at_rest.has(key)) host_.stop(key);
        run_.at_rest.set(key, false);
    }

    Status tick_decorators(BehaviourNodeKey key, const BehaviourNode& node) {
        const bool starts = !run_.running.has(key);
        if ((starts && now_ < run_.clock(key)) || !node.when.holds(facts_)) return Status::Failure;
        if (!starts && node.limit && now_ - run_.clock(key) >= *node.limit) return Status::Success;
        const Ticks cooldown_end = run_.clock(key);
        if (starts) run_.clock(key) = now_;
        run_.running.set(key, true);

        const int started_before = actions_started_;
        const Status status = tick_by_kind(key, node, starts);
        // A node that failed without starting any action gets no cooldown.
        if (starts && status == Status::Failure && actions_started_ == started_before) {
            stop(key);
            run_.clock(key) = cooldown_end;
        }
        if (status != Status::Success || !node.repeats) return status;
        stop_action_and_children(key);
        if (node.kind == BehaviourNode::Kind::Action) run_.at_rest.set(key, true);
        return Status::Running;
    }

    Status tick_by_kind(BehaviourNodeKey key, const BehaviourNode& node, bool starts) {
        switch (node.kind) {
            case BehaviourNode::Kind::Condition: return Status::Success;
            case BehaviourNode::Kind::Selector: return tick_selector(node);
            case BehaviourNode::Kind::Sequence: return tick_sequence(node);
            case BehaviourNode::Kind::Parallel: return tick_parallel(node);
            case BehaviourNode::Kind::Action: break;
        }
        if (starts || run_.at_rest.has(key)) {
            if (node_to_preempt_) stop(*node_to_preempt_);
            run_.at_rest.set(key, false);
            ++actions_started_;
            host_.start(key);
        }
        return host_.tick(key);
    }

    auto running_child(const BehaviourNode& node) const {
        return std::ranges::find_if(
            node.children, [&](BehaviourNodeKey child) { return run_.running.has(child); });
    }

    Status tick_selector(const BehaviourNode& node) {
        const auto running = running_child(node);
        const auto outer_to_preempt = node_to_preempt_;
        Status status = Status::Failure;
        for (auto child = node.children.begin();
             child != node.children.end() && status == Status::Failure; ++child) {
            // The running child is preempted only if an earlier child starts an action or does not
            // fail.
            node_to_preempt_ =
                child < running && running != node.children.end() ? *running : outer_to_preempt;
            status = tick(*child);
            if (status != Status::Failure && node_to_preempt_ != outer_to_preempt)
                stop(*node_to_preempt_);
        }
        node_to_preempt_ = outer_to_preempt;
        return status;
    }

    Status tick_sequence(const BehaviourNode& node) {
        auto child = running_child(node);
        if (child == node.children.end()) child = node.children.begin();
        for (; child != node.children.end(); ++child) {
            if (const Status status = tick(*child); status != Status::Success) return status;
        }
        return Status::Success;
    }

    Status tick_parallel(const BehaviourNode& node) {
        const Status status = tick(node.children.front());
        if (status != Status::Running) return status;
        for (const BehaviourNodeKey child : std::span(node.children).subspan(1)) {
            const bool ended = run_.at_rest.has(child) && !run_.running.has(child);
            if (!ended && tick(child) != Status::Running) run_.at_rest.set(child, true);
        }
        return status;
    }

    const BehaviourTree& tree_;
    TreeRun& run_;
    const Blackboard& facts_;
    Ticks now_;
    Host& host_;
    std::optional<BehaviourNodeKey> node_to_preempt_;
    int actions_started_ = 0;
};

}  // namespace toroids::ai

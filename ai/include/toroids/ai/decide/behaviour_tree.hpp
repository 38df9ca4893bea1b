// Behaviour trees: selector, sequence and parallel nodes over action and condition leaves, ticked
// from the root. A tree is checked when it is built, and is then immutable and shared. One agent's
// progress through it is a TreeRun. TreeBuilder (tree_builder.hpp) makes a tree from names, and
// TreeRunner (tree_runner.hpp) runs one with functions that are bound by name.
//
// Actions are implemented by a *host*: any object with start(), tick() and stop(), each taking a
// BehaviourNodeKey. tick() returns a Status. Each start is followed by exactly one stop, whether
// the action ends or is interrupted, and an interrupted action is stopped before its replacement
// starts.
//
// Decorators (guard, timeout, cooldown, retry delay, repeater, inverter) are fields of a node, not
// separate nodes. Any node may have any of them, which keeps a tree shallow enough to read.
#pragma once

#include <algorithm>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "toroids/ai/core/small_vector.hpp"
#include "toroids/ai/core/status.hpp"
#include "toroids/ai/core/ticks.hpp"
#include "toroids/ai/knowledge/condition.hpp"

namespace toroids::ai {

/// An index into BehaviourTree::nodes().
enum class BehaviourNodeKey : std::uint32_t { Root };  // NOLINT(*-enum-size): it is an index

/// One node of a tree, with its decorators.
struct BehaviourNode {
    enum class Kind : std::uint8_t {
        Action,
        Condition,  ///< Succeeds at once if its `when` holds.
        /// Runs the first child that does not fail. It is reactive: earlier children are retried on
        /// every tick, so one that becomes possible interrupts a later one.
        Selector,
        Sequence,  ///< Runs each child in turn, until one fails.
        /// Runs all its children at once. It ends with its first child's result, and then stops
        /// the others. Another child that ends sooner is not restarted.
        Parallel,
    };

    std::string name;
    Kind kind = Kind::Action;
    /// A selector, a sequence or a parallel has at least one child, and a leaf has none. Each child
    /// comes later in the tree than this node, and has no other parent.
    std::vector<BehaviourNodeKey> children;

    /// Guard, checked on every tick. When it is false, the node stops and fails.
    Condition when;
    std::optional<Ticks> limit;  ///< Timeout: after this long, the node stops and succeeds.
    /// The node fails for this long after it ends or is interrupted. A node that fails on its first
    /// tick without starting an action gets no cooldown.
    Ticks cooldown;
    bool repeats = false;  ///< After a success, the node starts again on the next tick.
    bool inverts = false;  ///< Swaps success and failure, whatever their cause.
    /// A cooldown that begins only when the node's action or children fail, before any inversion. A
    /// success, an interruption and the node's own guard do not begin it.
    Ticks retry_delay;
};

/// A tree that has been checked, and so can be run.
class BehaviourTree {
public:
    /// The most levels in a tree. A tick recurses once for each level.
    static constexpr std::size_t max_depth = 256;

    /// The first node is the root. Throws std::invalid_argument if the nodes are not one tree, if a
    /// duration is negative, or if a condition tests a fact that is not in `schema`.
    BehaviourTree(const Schema& schema, std::vector<BehaviourNode> nodes);

    std::span<const BehaviourNode> nodes() const { return nodes_; }
    const BehaviourNode& node(BehaviourNodeKey key) const {
        return nodes_[static_cast<std::size_t>(key)];
    }

private:
    std::vector<BehaviourNode> nodes_;
};

/// One agent's progress through a tree: a value of under 256 bytes.
struct TreeRun {
    /// The state of a tree with more nodes than this is kept on the heap.
    static constexpr std::size_t inline_nodes = 40;

    enum class Phase : std::uint8_t {
        Idle,
        Finished,  ///< The node has ended, but the parallel that is its parent still runs.
        Running,
        BetweenRepeats,  ///< The node is running, and its action starts again on the next tick.
    };

    SmallVector<Phase, inline_nodes> phases;  ///< Indexed by node. Empty until the first tick.
    SmallVector<Ticks, inline_nodes> clocks;  ///< Indexed by node. See clock().

    bool is_running(BehaviourNodeKey key) const {
        const auto i = static_cast<std::size_t>(key);
        return i < phases.size() && phases[i] >= Phase::Running;
    }
    /// For a running node, when it began. For any other node, when its cooldown ends.
    Ticks clock(BehaviourNodeKey key) const {
        const auto i = static_cast<std::size_t>(key);
        return i < clocks.size() ? clocks[i] : Ticks{};
    }
};

/// An object that carries out the actions of a tree.
template <class Host>
concept TreeHost = requires(Host& host, BehaviourNodeKey node) {
    host.start(node);
    { host.tick(node) } -> std::same_as<Status>;
    host.stop(node);
};

/// Runs one tick of one agent's tree. It visits each node at most once. It allocates only on the
/// first tick of a run, and only for a tree of more than TreeRun::inline_nodes.
template <TreeHost Host>
class TreeTicker {
public:
    /// `run` is either new, or has only been used with `tree`.
    TreeTicker(const BehaviourTree& tree, TreeRun& run, const Blackboard& facts, Ticks now,
               Host& host)
        : tree_(tree), run_(run), facts_(facts), now_(now), host_(host) {
        const std::size_t count = tree.nodes().size();
        if (run.phases.size() != count) run = {{count, Phase::Idle}, {count, Ticks{}}};
    }

    /// Ticks the root. After it has succeeded or failed, the next tick starts it again.
    Status tick() { return tick(BehaviourNodeKey::Root); }
    /// Stops every running node, innermost first.
    void stop() { stop(BehaviourNodeKey::Root); }

private:
    using Phase = TreeRun::Phase;

    Phase& phase(BehaviourNodeKey key) const { return run_.phases[static_cast<std::size_t>(key)]; }
    Ticks& clock(BehaviourNodeKey key) const { return run_.clocks[static_cast<std::size_t>(key)]; }
    bool is_running(BehaviourNodeKey key) const { return phase(key) >= Phase::Running; }

    Status tick(BehaviourNodeKey key) {
        const BehaviourNode& node = tree_.node(key);
        const Status status = tick_decorators(key, node);
        if (status == Status::Running) return status;
        stop(key);
        return (status == Status::Success) != node.inverts ? Status::Success : Status::Failure;
    }

    void stop(BehaviourNodeKey key) {
        if (!is_running(key)) return;
        stop_action_and_children(key);
        phase(key) = Phase::Idle;
        clock(key) = deadline(now_, tree_.node(key).cooldown);
    }

    void stop_action_and_children(BehaviourNodeKey key) {
        const BehaviourNode& node = tree_.node(key);
        for (const BehaviourNodeKey child : node.children) {
            stop(child);
            phase(child) = Phase::Idle;
        }
        if (node.kind == BehaviourNode::Kind::Action && phase(key) == Phase::Running)
            host_.stop(key);
    }

    Status tick_decorators(BehaviourNodeKey key, const BehaviourNode& node) {
        const bool starts = !is_running(key);
        if ((starts && now_ < clock(key)) || !node.when.holds(facts_)) return Status::Failure;
        if (!starts && node.limit && now_ - clock(key) >= *node.limit) return Status::Success;
        const Ticks cooldown_end = clock(key);
        if (starts) {
            clock(key) = now_;
            phase(key) = Phase::Running;
        }

        const int started_before = actions_started_;
        const Status status = tick_by_kind(key, node, starts);
        if (status == Status::Failure) {
            stop(key);
            // A node that failed without starting any action gets no cooldown.
            clock(key) = starts && actions_started_ == started_before
                             ? cooldown_end
                             : deadline(now_, std::max(node.cooldown, node.retry_delay));
        }
        if (status != Status::Success || !node.repeats) return status;
        stop_action_and_children(key);
        if (node.kind == BehaviourNode::Kind::Action) phase(key) = Phase::BetweenRepeats;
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
        if (starts || phase(key) == Phase::BetweenRepeats) {
            if (node_to_preempt_) stop(*node_to_preempt_);
            phase(key) = Phase::Running;
            ++actions_started_;
            host_.start(key);
        }
        return host_.tick(key);
    }

    auto running_child(const BehaviourNode& node) const {
        return std::ranges::find_if(node.children,
                                    [&](BehaviourNodeKey child) { return is_running(child); });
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
            if (phase(child) != Phase::Finished && tick(child) != Status::Running)
                phase(child) = Phase::Finished;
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

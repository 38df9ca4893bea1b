// Runs a behaviour tree whose actions are a program's functions, bound by name. One runner serves
// every agent of a kind, and each agent keeps its own TreeRun and Blackboard.
#pragma once

#include <utility>
#include <vector>

#include "toroids/ai/core/action_binding.hpp"
#include "toroids/ai/decide/behaviour_tree.hpp"

namespace toroids::ai {

/// A tree together with the functions that carry out its actions for an `Agent`.
template <class Agent>
class TreeRunner {
public:
    /// Throws std::invalid_argument unless `bindings` has each action's name once, and no other.
    TreeRunner(BehaviourTree tree, std::vector<ActionBinding<Agent>> bindings)
        : tree_(std::move(tree)), actions_(tree_.nodes(), is_action, std::move(bindings)) {}

    const BehaviourTree& tree() const { return tree_; }

    /// Ticks the tree, and returns the root's status. A root that has ended starts again.
    Status tick(Agent& agent, TreeRun& run, const Blackboard& facts, Ticks now) const {
        Host host{actions_, agent};
        return TreeTicker(tree_, run, facts, now, host).tick();
    }

    /// Stops every running action, as when the agent dies.
    void stop(Agent& agent, TreeRun& run, const Blackboard& facts, Ticks now) const {
        Host host{actions_, agent};
        TreeTicker(tree_, run, facts, now, host).stop();
    }

private:
    using Actions = BoundActions<ActionBinding<Agent>>;

    struct Host {
        const Actions& actions;
        Agent& agent;

        void start(BehaviourNodeKey node) const { actions.start(node, agent); }
        Status tick(BehaviourNodeKey node) const { return actions[node].tick(agent); }
        void stop(BehaviourNodeKey node) const { actions.stop(node, agent); }
    };

    static bool is_action(const BehaviourNode& node) {
        return node.kind == BehaviourNode::Kind::Action;
    }

    BehaviourTree tree_;
    Actions actions_;
};

}  // namespace toroids::ai

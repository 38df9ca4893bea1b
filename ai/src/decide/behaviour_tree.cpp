#include "toroids/ai/decide/behaviour_tree.hpp"

#include <utility>

#include "../planning/part_checker.hpp"

namespace toroids::ai {

BehaviourTree::BehaviourTree(const Schema& schema, std::vector<BehaviourNode> nodes)
    : nodes_(std::move(nodes)) {
    using Kind = BehaviourNode::Kind;
    if (nodes_.empty()) refuse_part("behaviour tree", "it has no nodes");
    const auto title = [&](std::size_t i) { return part_title("node", nodes_[i].name, i); };
    PartChecker checker(schema);
    // A node's level is zero until its parent has been met. Parents come first, so there can be no
    // cycle.
    std::vector<std::size_t> levels{1};
    levels.resize(nodes_.size());
    for (std::size_t i = 0; i < nodes_.size(); ++i) {
        const BehaviourNode& each = nodes_[i];
        const DefinitionCheck check = checker.begin(title(i));
        check.require(levels[i] > 0, "no earlier node has it as a child");
        if (levels[i] > max_depth)
            refuse_part(title(i), "it is nested more than " + std::to_string(max_depth) + " deep");
        check.require(each.kind <= Kind::Parallel, "its kind is unknown");
        const bool is_leaf = each.kind == Kind::Action || each.kind == Kind::Condition;
        check.require(is_leaf == each.children.empty(),
                      is_leaf ? "an action or a condition cannot have children"
                              : "a selector, a sequence or a parallel needs at least one child");
        checker.check_condition(each.when);
        check.not_negative(each.limit.value_or(Ticks{}), "limit");
        check.not_negative(each.cooldown, "cooldown");
        check.not_negative(each.retry_delay, "retry_delay");
        for (const BehaviourNodeKey key : each.children) {
            const auto child = static_cast<std::size_t>(key);
            if (child >= nodes_.size())
                refuse_part(title(i), "its child " + std::to_string(child) + " does not exist");
            if (child <= i)
                refuse_part(title(i), "its child, " + title(child) + ", must come after it");
            if (levels[child] > 0)
                refuse_part(title(i), "its child, " + title(child) + ", has a parent already");
            levels[child] = levels[i] + 1;
        }
    }
}

}  // namespace toroids::ai

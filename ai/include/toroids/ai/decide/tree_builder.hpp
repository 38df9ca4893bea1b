// Builds a behaviour tree from names and condition strings, in the order that the tree is read.
//
//     TreeBuilder(schema)
//         .selector("guard")
//             .sequence("fight").when("sees_thief")
//                 .action("shout").cooldown({300})
//                 .action("chase")
//             .end()
//             .action("patrol")
//         .end()
//         .build();
//
// Every call throws std::invalid_argument on a mistake, with a message that names the node.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "toroids/ai/decide/behaviour_tree.hpp"

namespace toroids::ai {

/// Collects the nodes of a BehaviourTree. Each new node is a child of the innermost open one.
class TreeBuilder {
public:
    /// Takes a copy of `schema`, so add every fact to it first.
    explicit TreeBuilder(Schema schema) : schema_(std::move(schema)) {}

    /// Opens a node that runs its first child that does not fail.
    TreeBuilder& selector(std::string_view name = {});
    /// Opens a node that runs its children in turn, until one fails.
    TreeBuilder& sequence(std::string_view name = {});
    /// Opens a node that runs its children at once, until the first of them ends.
    TreeBuilder& parallel(std::string_view name = {});
    /// Closes the innermost open node.
    TreeBuilder& end();

    /// Adds an action. Several nodes may have the same name, and then share a binding.
    TreeBuilder& action(std::string_view name);
    /// Adds a leaf that succeeds if `text` holds, and otherwise fails.
    TreeBuilder& condition(std::string_view text);
    /// Adds a copy of another tree, which was built on the same schema.
    TreeBuilder& subtree(const BehaviourTree& tree);

    /// Guards the node that was last added or closed. With several guards, all must hold.
    TreeBuilder& when(std::string_view text);
    /// Sets BehaviourNode::limit on the node that was last added or closed.
    TreeBuilder& limit(Ticks duration);
    /// Sets BehaviourNode::cooldown on the node that was last added or closed.
    TreeBuilder& cooldown(Ticks duration);
    /// Sets BehaviourNode::retry_delay on the node that was last added or closed.
    TreeBuilder& retry_delay(Ticks duration);
    /// Sets BehaviourNode::repeats on the node that was last added or closed.
    TreeBuilder& repeat();
    /// Flips BehaviourNode::inverts on the node that was last added or closed.
    TreeBuilder& invert();

    /// Checks and returns the tree. Every node that was opened must have been closed.
    BehaviourTree build() const;

private:
    TreeBuilder& add(BehaviourNode node);
    TreeBuilder& open(BehaviourNode::Kind kind, std::string_view name);
    BehaviourNode& latest(std::string_view call);
    std::string title(std::size_t node) const;

    Schema schema_;
    std::vector<BehaviourNode> nodes_;
    std::vector<std::size_t> open_;  // The open nodes, outermost first.
    std::optional<std::size_t> latest_;
};

}  // namespace toroids::ai

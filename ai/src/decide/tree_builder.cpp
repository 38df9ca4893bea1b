#include "toroids/ai/decide/tree_builder.hpp"

#include "../planning/part_checker.hpp"

namespace toroids::ai {

TreeBuilder& TreeBuilder::selector(std::string_view name) {
    return open(BehaviourNode::Kind::Selector, name);
}

TreeBuilder& TreeBuilder::sequence(std::string_view name) {
    return open(BehaviourNode::Kind::Sequence, name);
}

TreeBuilder& TreeBuilder::parallel(std::string_view name) {
    return open(BehaviourNode::Kind::Parallel, name);
}

TreeBuilder& TreeBuilder::end() {
    if (open_.empty()) refuse_part("behaviour tree", "end() has no open node to close");
    latest_ = open_.back();
    open_.pop_back();
    return *this;
}

TreeBuilder& TreeBuilder::action(std::string_view name) {
    if (name.empty()) refuse_part(part_title("node", {}, nodes_.size()), "an action needs a name");
    return add({.name = std::string(name)});
}

TreeBuilder& TreeBuilder::condition(std::string_view text) {
    return add({.kind = BehaviourNode::Kind::Condition}).when(text);
}

TreeBuilder& TreeBuilder::subtree(const BehaviourTree& tree) {
    const std::size_t root = nodes_.size();
    add(tree.node(BehaviourNodeKey::Root));
    nodes_.insert(nodes_.end(), tree.nodes().begin() + 1, tree.nodes().end());
    for (std::size_t i = root; i < nodes_.size(); ++i) {
        for (BehaviourNodeKey& child : nodes_[i].children)
            child = static_cast<BehaviourNodeKey>(root + static_cast<std::size_t>(child));
    }
    return *this;
}

TreeBuilder& TreeBuilder::when(std::string_view text) {
    BehaviourNode& node = latest("when()");
    add_part_condition(title(*latest_), node.when, text, schema_);
    return *this;
}

TreeBuilder& TreeBuilder::limit(Ticks duration) {
    latest("limit()").limit = duration;
    return *this;
}

TreeBuilder& TreeBuilder::cooldown(Ticks duration) {
    latest("cooldown()").cooldown = duration;
    return *this;
}

TreeBuilder& TreeBuilder::retry_delay(Ticks duration) {
    latest("retry_delay()").retry_delay = duration;
    return *this;
}

TreeBuilder& TreeBuilder::repeat() {
    latest("repeat()").repeats = true;
    return *this;
}

TreeBuilder& TreeBuilder::invert() {
    BehaviourNode& node = latest("invert()");
    node.inverts = !node.inverts;
    return *this;
}

BehaviourTree TreeBuilder::build() const {
    if (!open_.empty()) refuse_part(title(open_.back()), "it is still open; add an end()");
    return {schema_, nodes_};
}

TreeBuilder& TreeBuilder::add(BehaviourNode node) {
    const std::size_t index = nodes_.size();
    if (!open_.empty()) {
        nodes_[open_.back()].children.push_back(static_cast<BehaviourNodeKey>(index));
    } else if (index > 0) {
        refuse_part(part_title("node", node.name, index),
                    "it would be a second root; put it before the first root's end()");
    }
    nodes_.push_back(std::move(node));
    latest_ = index;
    return *this;
}

TreeBuilder& TreeBuilder::open(BehaviourNode::Kind kind, std::string_view name) {
    add({.name = std::string(name), .kind = kind});
    open_.push_back(*latest_);
    return *this;
}

BehaviourNode& TreeBuilder::latest(std::string_view call) {
    if (!latest_) refuse_part("behaviour tree", std::string(call) + " must follow a node");
    return nodes_[*latest_];
}

std::string TreeBuilder::title(std::size_t node) const {
    return part_title("node", nodes_[node].name, node);
}

}  // namespace toroids::ai

#include "toroids/ai/decide/tree_debug.hpp"

#include <array>
#include <cstddef>
#include <string_view>

#include "../debug/dot_writer.hpp"

namespace toroids::ai {
namespace {

// Returns "patrol" for an action, and "fight (sequence)" or "sequence" for any other node.
std::string tree_node_heading(const BehaviourNode& node) {
    constexpr std::array kinds{"action", "condition", "selector", "sequence", "parallel"};
    const char* kind = kinds.at(static_cast<std::size_t>(node.kind));
    if (node.name.empty()) return kind;
    return node.kind == BehaviourNode::Kind::Action ? node.name : node.name + " (" + kind + ")";
}

void append_running_nodes(std::string& text, const BehaviourTree& tree, const TreeRun& run,
                          BehaviourNodeKey key, std::size_t depth) {
    if (!run.is_running(key)) return;
    const BehaviourNode& node = tree.node(key);
    text.append(depth > 0 ? "\n" : "").append(2 * depth, ' ');
    text.append(node.children.empty() ? "> " : "").append(tree_node_heading(node));
    for (const BehaviourNodeKey child : node.children)
        append_running_nodes(text, tree, run, child, depth + 1);
}

std::string tree_node_label(const BehaviourNode& node) {
    std::string label = tree_node_heading(node);
    if (!node.when.text().empty()) label += "\nwhen " + node.when.text();
    if (node.limit) label += "\nlimit " + std::to_string(node.limit->count);
    if (node.cooldown > Ticks{}) label += "\ncooldown " + std::to_string(node.cooldown.count);
    if (node.retry_delay > Ticks{})
        label += "\nretry delay " + std::to_string(node.retry_delay.count);
    if (node.repeats) label += "\nrepeats";
    if (node.inverts) label += "\ninverts";
    return label;
}

}  // namespace

void draw_tree(const BehaviourTree& tree, const TreeRun& run, DebugSink debug, Point at,
               float radius) {
    if (!debug.wants(Layer::Planning)) return;
    std::string text;
    append_running_nodes(text, tree, run, BehaviourNodeKey::Root, 0);
    debug.label(Layer::Planning, text.empty() ? Tone::Faint : Tone::Normal, at, radius,
                text.empty() ? "not running" : std::string_view(text));
}

std::string to_dot(const BehaviourTree& tree) { return to_dot(tree, {}, {}); }

std::string to_dot(const BehaviourTree& tree, const TreeRun& run, Ticks now) {
    DotWriter dot({{"ordering", "out"}});
    for (std::size_t i = 0; i < tree.nodes().size(); ++i) {
        const auto key = static_cast<BehaviourNodeKey>(i);
        const BehaviourNode& node = tree.node(key);
        std::string label = tree_node_label(node);
        std::string_view colour;
        if (run.is_running(key)) {
            label += "\nrunning for " + std::to_string((now - run.clock(key)).count);
            colour = dot_active_colour;
        } else if (now < run.clock(key)) {
            label += "\nready in " + std::to_string((run.clock(key) - now).count);
            colour = dot_inactive_colour;
        }
        dot.node(i, label,
                 {{"shape", node.kind == BehaviourNode::Kind::Condition ? "ellipse" : ""},
                  {"style", node.kind == BehaviourNode::Kind::Action ? "filled,rounded" : ""},
                  {"fillcolor", colour}});
        for (const BehaviourNodeKey child : node.children)
            dot.edge(i, static_cast<std::size_t>(child),
                     {{"penwidth", run.is_running(child) ? "2.5" : ""}});
    }
    return dot.finish();
}

}  // namespace toroids::ai

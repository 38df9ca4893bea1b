// Shows a behaviour tree, and one agent's progress through it: as a label in the world, or as text
// for Graphviz's `dot`.
#pragma once

#include <string>

#include "toroids/ai/debug/sink.hpp"
#include "toroids/ai/decide/behaviour_tree.hpp"

namespace toroids::ai {

/// Labels `at`, on Layer::Planning, with the running nodes. Each is indented under its parent, and
/// an action is marked with `>`. `radius` is the size of what is labelled.
void draw_tree(const BehaviourTree& tree, const TreeRun& run, DebugSink debug, Point at,
               float radius = 0);

/// Returns the tree in the DOT language, with each node's decorators.
std::string to_dot(const BehaviourTree& tree);

/// Also highlights the nodes that are running at `now`, and greys those that are on cooldown.
std::string to_dot(const BehaviourTree& tree, const TreeRun& run, Ticks now);

}  // namespace toroids::ai

// Shows a task network, and the plans that are made from it: as a label in the world, or as text
// for Graphviz's `dot`.
#pragma once

#include <cstddef>
#include <optional>
#include <string>

#include "toroids/ai/debug/sink.hpp"
#include "toroids/ai/planning/htn.hpp"

namespace toroids::ai {

/// Labels `at`, on Layer::Planning, with the plan's tasks. Each is indented under its parent, and
/// the running primitive is marked with `>`. `radius` is the size of what is labelled.
void draw_plan(const TaskNetwork& network, const HtnRun& run, DebugSink debug, Point at,
               float radius = 0);

/// Returns the network in the DOT language. Each task appears once, and edges are numbered.
std::string to_dot(const TaskNetwork& network);

/// Returns an agent's latest plan in the DOT language, as a tree, beside the tasks that were
/// rejected and why. The running primitive is highlighted, and those before it are grey.
std::string to_dot(const TaskNetwork& network, const HtnRun& run);

/// Returns the same graph for any plan. `current` is the index in `plan.tree` to highlight.
std::string to_dot(const TaskNetwork& network, const Decomposition& plan,
                   std::optional<std::size_t> current = {});

}  // namespace toroids::ai

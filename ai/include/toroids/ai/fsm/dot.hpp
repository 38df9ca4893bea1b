// Exports a state machine in Graphviz's DOT language, drawn as a statechart.
//
// A state with children is a box around them, and a dot points to the children that it starts in.
// An arrow is labelled with its event, its delay, its [guard] and its chance. A Push is dashed. A
// Pop or a Back ends in a small circle, because its target is known only at run time.
#pragma once

#include <span>
#include <string>

#include "toroids/ai/fsm/run.hpp"

namespace toroids::ai {

/// Returns text for `dot -Tsvg`. The active states of `run` are yellow, and its suspended states
/// are grey. `event_names` is indexed by EventId, and an event with no name shows its number.
std::string to_dot(const Machine& machine, const MachineRun& run = {},
                   std::span<const std::string> event_names = {});

}  // namespace toroids::ai

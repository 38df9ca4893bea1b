// Shows a GOAP plan: as a label in the world, or as text for Graphviz's `dot`.
#pragma once

#include <span>
#include <string>

#include "toroids/ai/debug/sink.hpp"
#include "toroids/ai/planning/processor.hpp"

namespace toroids::ai {

/// Labels `at`, on Layer::Planning, with the goal and then each step. The current step is marked
/// with `>`. `radius` is the size of what is labelled. An agent with no plan is labelled "idle",
/// with what `run` shows of the reason for each goal.
void draw_plan(const GoapDomain& domain, const PlanRun& run, DebugSink debug, Point at,
               float radius = 0);

/// Also tells a goal that is met from one that is not wanted, which takes the agent's facts.
void draw_plan(const GoapDomain& domain, const PlanRun& run, const Blackboard& facts, Ticks now,
               DebugSink debug, Point at, float radius = 0);

/// Returns an agent's plan in the DOT language, with the current step highlighted. Bold edges give
/// the order of the steps. A dashed edge is a *causal link*: it goes from the last step that gives
/// a fact, or from the start, to a later step or the goal that needs the fact.
std::string to_dot(const GoapDomain& domain, const PlanRun& run);

/// Also gives the exact reason that an idle agent is not pursuing each goal.
std::string to_dot(const GoapDomain& domain, const PlanRun& run, const Blackboard& facts,
                   Ticks now);

/// Returns the same graph for the steps that a Planner found for `problem`, with their costs.
std::string to_dot(const PlanProblem& problem, std::span<const ActionKey> steps,
                   const Schema& schema);

}  // namespace toroids::ai

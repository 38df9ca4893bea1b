// Measures the speed of ai::Planner against a plain A* that prunes nothing (planning_baseline.hpp).
#pragma once

#include <span>
#include <string_view>

#include "toroids/ai/planning/goap.hpp"

namespace toroids::bench {

/// Prints a warm planner's allocations, and then a Markdown table for the stored problems. Returns
/// whether it met its targets. The table comes last, so that planner_row() can continue it.
bool bench_planner();

/// Prints one row of bench_planner()'s table. `problems` must not be empty. Returns the plain
/// search's median time divided by the planner's. Throws std::runtime_error if the two disagree
/// about a problem that both finish within its budget.
double planner_row(std::string_view label, std::span<const ai::PlanProblem> problems);

}  // namespace toroids::bench

// Hierarchical task network (HTN) planning: total-order forward decomposition of a compound task
// into primitive tasks, by the methods that a designer allows.
//
// A *selector* tries its children in order, as a compound task tries its methods, and a *sequence*
// requires all of its children. A *primitive* has effects on the planned world state. In the real
// world it runs an operator that the caller supplies, which is called each tick and reports a
// Status. The search is depth first with backtracking: a dead end undoes every effect since the
// last choice, however deep in an earlier task that choice was made. A task may be recursive, to a
// bounded depth.
#pragma once

#include <array>
#include <optional>

#include "toroids/ai/core/bounded_vector.hpp"
#include "toroids/ai/core/status.hpp"
#include "toroids/ai/core/ticks.hpp"
#include "toroids/ai/knowledge/condition.hpp"

namespace toroids::ai {

/// An index into a network's tasks.
enum class TaskKey : std::uint8_t { Root };
inline constexpr std::size_t max_tasks = 64;
inline constexpr std::size_t max_task_depth = 8;

struct HtnTask {
    enum class Kind : std::uint8_t { Primitive, Sequence, Selector };

    std::string name;
    Kind kind = Kind::Primitive;
    Condition when;                 ///< Precondition, tested against the planned world state.
    std::vector<TaskKey> children;  ///< At least one, unless the task is a primitive.
    Literals effects;               ///< Applied only by a primitive.
    Ticks rest;                     ///< Cooldown after a plan that included this task.
};

struct TaskNetwork {
    std::vector<HtnTask> tasks;  ///< At least one, and at most max_tasks.
    std::uint32_t budget = 400;  ///< Maximum tasks to try in one search.

    const HtnTask& task(TaskKey key) const { return tasks[static_cast<std::size_t>(key)]; }
};

/// A bit for each task.
using TaskSet = std::uint64_t;

/// A plan, and a trace record of how it was found.
struct Decomposition {
    struct ChosenTask {
        TaskKey task{};
        std::uint8_t depth = 0;
        std::uint8_t choice = 0;  ///< For a selector, the index of the chosen child.
    };
    struct RejectedTask {
        enum class RejectReason : std::uint8_t {
            Condition,
            Resting,
            TooDeep,   ///< The task is nested deeper than max_task_depth.
            PlanFull,  ///< The plan has no room for another task.
        };

        TaskKey task{};
        RejectReason reason = RejectReason::Condition;
        FactSet planned;  ///< The flags of the planned world state when the task was rejected.
    };

    PlanStatus status = PlanStatus::NoPlan;
    /// The chosen tasks in pre-order; empty if there is no plan.
    BoundedVector<ChosenTask, 32> tree;
    BoundedVector<RejectedTask, 12> rejected;  ///< The first rejection of each task.
    std::uint32_t tried = 0;
    Blackboard facts;

    /// Whether this plan chose an earlier child at the first selector where the two plans differ (a
    /// comparison of method traversal records).
    bool is_better_than(const Decomposition& other) const;
};

/// Plans from the root task, skipping the `resting` tasks, which are on cooldown. Does not
/// allocate.
Decomposition decompose(const TaskNetwork& network, const Blackboard& facts, TaskSet resting = 0);

/// One agent's plan execution state: a plain value.
struct HtnRun {
    Decomposition plan;
    std::optional<std::uint8_t> entry;  ///< The index in `plan.tree` of the running primitive.
    Ticks began;                        ///< When the running primitive began.
    /// The tasks that were on cooldown when the plan was made. They stay excluded, so that the end
    /// of a cooldown does not interrupt the plan.
    TaskSet resting = 0;
    std::array<Ticks, max_tasks> cooldown_until{};

    std::optional<TaskKey> current() const {
        return entry ? std::optional(plan.tree[*entry].task) : std::nullopt;
    }
};

/// Advances past a primitive that has succeeded. The plan ends after its last primitive, or on a
/// failure.
void conclude(const TaskNetwork& network, HtnRun& run, Status status, Ticks now);

/// Drops the current plan if its later tasks are no longer valid. Then adopts a new plan if there
/// is no current one or the new one is better. Returns whether a new plan was adopted.
bool replan(const TaskNetwork& network, HtnRun& run, const Blackboard& facts, Ticks now);

}  // namespace toroids::ai

// Hierarchical task networks: planning by breaking a task down, in the ways that a designer allows.
//
// A *selector* tries its children in order, and a *sequence* needs them all. A *primitive* has an
// effect on the planned world. What it does in the real one is an operator of the caller's, which
// runs each tick and reports a Status. The search is depth first, and a dead end undoes every
// effect since the last choice, however deep in an earlier task that choice was made. A task may
// contain itself, to a bounded depth.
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
    Condition when;                 ///< in the planned world
    std::vector<TaskKey> children;  ///< at least one, unless it is a primitive
    Literals gives;                 ///< of a primitive
    Ticks rest;                     ///< after a plan that it was part of
};

struct TaskNetwork {
    std::vector<HtnTask> tasks;  ///< at least one, and at most max_tasks
    std::uint32_t budget = 400;  ///< the most tasks to try in one search

    const HtnTask& task(TaskKey key) const { return tasks[static_cast<std::size_t>(key)]; }
};

/// A bit for each task.
using TaskSet = std::uint64_t;

/// A plan, and a trace record of how it was found.
struct Decomposition {
    struct ChosenTask {
        TaskKey task{};
        std::uint8_t depth = 0;
        std::uint8_t choice = 0;  ///< the child that a selector took
    };
    struct RejectedTask {
        enum class RejectReason : std::uint8_t { Condition, Resting, TooDeep };

        TaskKey task{};
        RejectReason why = RejectReason::Condition;
        FactSet planned;  ///< the flags at that point in the plan
    };

    PlanStatus status = PlanStatus::NoPlan;
    BoundedVector<ChosenTask, 32> tree;       ///< each task before its children; empty with no plan
    BoundedVector<RejectedTask, 12> refused;  ///< the first refusal of each task
    std::uint32_t tried = 0;
    Blackboard facts;

    /// Whether it took an earlier child at the first selector where the two differ.
    bool is_better_than(const Decomposition& other) const;
};

/// Does not allocate.
Decomposition decompose(const TaskNetwork& network, const Blackboard& facts, TaskSet resting = 0);

/// One agent's progress: a plain value.
struct HtnRun {
    Decomposition plan;
    std::optional<std::uint8_t> entry;  ///< the primitive that is running, in the plan's tree
    Ticks began;                        ///< that primitive
    /// As it was when the plan was made, so that the end of a rest does not cut a plan short.
    TaskSet resting = 0;
    std::array<Ticks, max_tasks> rested_by{};

    std::optional<TaskKey> current() const {
        return entry ? std::optional(plan.tree[*entry].task) : std::nullopt;
    }
};

/// Moves on past a primitive that has succeeded. The plan ends after the last, and on a failure.
void conclude(const TaskNetwork& network, HtnRun& run, Status status, Ticks now);

/// Drops a plan whose later tasks could no longer be done, and takes up a new one if there is
/// none or it is better. Returns whether it took one up.
bool replan(const TaskNetwork& network, HtnRun& run, const Blackboard& facts, Ticks now);

}  // namespace toroids::ai

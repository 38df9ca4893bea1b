// Hierarchical task network (HTN) planning: total-order forward decomposition of a compound task
// into primitive tasks, by the methods that a designer allows (task_network.hpp).
//
// The search is depth first with backtracking: a dead end undoes every effect since the last
// choice, however deep in an earlier task that choice was made. The caller runs each primitive of
// the plan in turn, and reports a Status to conclude(). HtnRunner (htn_runner.hpp) does that with
// functions that are bound by name.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>

#include "toroids/ai/core/small_vector.hpp"
#include "toroids/ai/core/status.hpp"
#include "toroids/ai/core/ticks.hpp"
#include "toroids/ai/planning/task_network.hpp"

namespace toroids::ai {

/// A plan, and a trace record of how it was found.
struct Decomposition {
    /// A plan with more tasks than this is kept on the heap.
    static constexpr std::size_t inline_tasks = 32;

    struct ChosenTask {
        TaskKey task{};
        std::uint32_t depth = 0;
        std::uint32_t choice = 0;  ///< For a selector, the index of the chosen child.
    };
    struct RejectedTask {
        enum class RejectReason : std::uint8_t {
            Condition,
            Resting,
            TooDeep,  ///< The task is nested deeper than HtnSettings::max_depth.
        };

        TaskKey task{};
        RejectReason reason = RejectReason::Condition;
        FactSet planned;  ///< The flags of the planned world state when the task was rejected.
    };
    /// A number that a rejected task's condition tested, and that earlier effects had changed.
    struct PlannedNumber {
        TaskKey task{};
        NumberKey fact{};
        float value = 0;
    };

    /// A search that finds no plan gives BudgetExhausted if either of the HtnSettings cut it short.
    PlanStatus status = PlanStatus::NoPlan;
    /// The chosen tasks in pre-order; empty if there is no plan.
    SmallVector<ChosenTask, inline_tasks> tree;
    SmallVector<RejectedTask, 16> rejected;  ///< The first rejection of each task.
    SmallVector<PlannedNumber, 4> planned_numbers;
    std::uint32_t tried = 0;
    Blackboard facts;  ///< The facts that the search began with.

    /// Whether this plan chose an earlier child at the first selector where the two plans differ (a
    /// comparison of method traversal records).
    bool is_better_than(const Decomposition& other) const;
    /// The planned facts that a rejected task's condition saw, for Condition::evidence().
    Blackboard facts_seen_by(const RejectedTask& rejection) const;
};

/// Plans from the root task, skipping the `resting` tasks, which are on cooldown. It allocates only
/// if the plan or its trace outgrows the inline storage of a Decomposition.
Decomposition decompose(const TaskNetwork& network, const Blackboard& facts,
                        std::span<const TaskKey> resting = {});

/// One agent's plan execution state: a plain value, for use with one network.
struct HtnRun {
    struct TaskCooldown {
        TaskKey task{};
        Ticks until;
    };

    Decomposition plan;
    std::optional<std::size_t> entry;  ///< The index in `plan.tree` of the running primitive.
    Ticks began;                       ///< When the running primitive began.
    bool has_started = false;          ///< Whether HtnRunner has started the primitive's action.
    /// The tasks that were on cooldown when the plan was made. They stay excluded, so that the end
    /// of a cooldown does not interrupt the plan.
    SmallVector<TaskKey, 16> resting;
    SmallVector<TaskCooldown, 16> cooldowns;
    Blackboard last_facts;       ///< The facts at the last replan().
    std::size_t last_entry = 0;  ///< The value of `entry` after the last replan().

    /// The running primitive. Empty while there is no plan.
    std::optional<TaskKey> current() const {
        return entry ? std::optional(plan.tree[*entry].task) : std::nullopt;
    }
};

/// Advances past a primitive that has succeeded. The plan ends after its last primitive, or on a
/// failure.
void conclude(const TaskNetwork& network, HtnRun& run, Status status, Ticks now);

/// Drops the current plan if its later tasks are no longer valid. Then adopts a new plan if there
/// is no current one or the new one is better. Returns whether a new plan was adopted.
///
/// A plan that is better only because of the current plan's own effects is not adopted. It makes no
/// difference whether the caller applies those effects to `facts`, or the senses report them.
bool replan(const TaskNetwork& network, HtnRun& run, const Blackboard& facts, Ticks now);

}  // namespace toroids::ai

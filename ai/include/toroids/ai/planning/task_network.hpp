// The definition of a hierarchical task network (HTN). A *selector* tries its children in order, as
// a compound task tries its methods, and a *sequence* requires all of its children. A *primitive*
// has effects on the planned world state, and in the real world runs an operator that the caller
// supplies. Tasks may be shared between parents, and may be recursive.
//
// A network is checked when it is built, and is then immutable and shared. HtnBuilder
// (htn_builder.hpp) makes one from names, and htn.hpp plans with one.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "toroids/ai/core/ticks.hpp"
#include "toroids/ai/knowledge/condition.hpp"
#include "toroids/ai/knowledge/effects.hpp"

namespace toroids::ai {

/// An index into a network's tasks.
enum class TaskKey : std::uint32_t { Root };  // NOLINT(*-enum-size): it is an index

/// One primitive or compound task.
struct HtnTask {
    enum class Kind : std::uint8_t { Primitive, Sequence, Selector };

    std::string name;
    Kind kind = Kind::Primitive;
    Condition when;                 ///< Precondition, tested against the planned world state.
    std::vector<TaskKey> children;  ///< None for a primitive, and otherwise at least one.
    Effects effects;                ///< Only a primitive has any.
    Ticks rest;                     ///< Cooldown after a plan that included this task.
};

/// The bounds on one search, which make it end however the tasks recurse, and when to replan.
struct HtnSettings {
    std::uint32_t budget = 10000;    ///< Maximum tasks to try, and so the most in a plan.
    std::uint32_t max_depth = 1000;  ///< Maximum levels in a plan. The root is the first.
    /// Whether a change that the running plan predicted may interrupt it, as any other change may.
    /// The new plan begins at the root, and so may repeat steps that are done.
    bool replans_on_own_effects = false;
};

/// Tasks that have been checked, and so can be planned with.
class TaskNetwork {
public:
    /// The first task is the root. Throws std::invalid_argument for a child that does not exist, a
    /// task with the wrong parts for its kind, a fact that is not in `schema`, a negative rest, a
    /// recursion with no way out, or settings under which even the smallest plan cannot be found.
    TaskNetwork(Schema schema, std::vector<HtnTask> tasks, HtnSettings settings = {});

    const Schema& schema() const { return schema_; }
    std::span<const HtnTask> tasks() const { return tasks_; }
    const HtnTask& task(TaskKey key) const { return tasks_[static_cast<std::size_t>(key)]; }
    const HtnSettings& settings() const { return settings_; }

private:
    Schema schema_;
    std::vector<HtnTask> tasks_;
    HtnSettings settings_;
};

}  // namespace toroids::ai

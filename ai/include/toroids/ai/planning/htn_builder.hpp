// Builds a task network from names, condition strings and effect strings (knowledge/effects.hpp).
//
//     HtnBuilder(schema)
//         .selector("guard")
//             .sequence("fight").when("sees_thief")
//                 .task("arm")
//                 .primitive("shoot").when("ammo > 0").effects("ammo -= 1")
//             .end()
//             .primitive("patrol")
//         .end()
//         .selector("arm")
//             .primitive("aim").when("ammo > 0")
//             .primitive("reload").effects("ammo = 6")
//         .end()
//         .build();
//
// The first task is the root. A task may be defined in place, or after the root's end(). task()
// refers to any task by name, whether it is defined earlier or later, which is how tasks are shared
// and how they recurse. Every call throws std::invalid_argument on a mistake.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "toroids/ai/planning/task_network.hpp"

namespace toroids::ai {

/// Collects the tasks of a TaskNetwork. Each new task is a child of the innermost open one, if any.
class HtnBuilder {
public:
    /// Takes a copy of `schema`, so add every fact to it first.
    explicit HtnBuilder(Schema schema) : schema_(std::move(schema)) {}

    /// Opens a task that uses the first of its children that can be planned.
    HtnBuilder& selector(std::string_view name = {});
    /// Opens a task that needs all of its children, in order.
    HtnBuilder& sequence(std::string_view name = {});
    /// Closes the innermost open task.
    HtnBuilder& end();

    /// Defines a primitive task. No two tasks may have the same name.
    HtnBuilder& primitive(std::string_view name);
    /// Adds, as a child, the task that is defined elsewhere under this name.
    HtnBuilder& task(std::string_view name);

    /// Adds a precondition to the task that was last defined or closed.
    HtnBuilder& when(std::string_view text);
    /// Adds effects, such as "ammo -= 1 and not aimed", to the primitive that was last defined.
    HtnBuilder& effects(std::string_view text);
    /// Sets HtnTask::rest on the task that was last defined or closed.
    HtnBuilder& rest(Ticks duration);

    /// Resolves the names, and checks and returns the network. Every task must be closed and used.
    TaskNetwork build(HtnSettings settings = {}) const;

private:
    struct NamedChild {
        std::size_t parent = 0;
        std::size_t child = 0;  // An index into the parent's children.
        std::string name;
    };

    HtnBuilder& define(HtnTask::Kind kind, std::string_view name);
    HtnTask& latest(std::string_view call);
    std::string title(std::size_t index) const;

    Schema schema_;
    std::vector<HtnTask> tasks_;
    std::vector<NamedChild> named_children_;
    std::vector<std::size_t> open_;  // The open tasks, outermost first.
    std::optional<std::size_t> latest_;
};

}  // namespace toroids::ai

#include "toroids/ai/planning/task_network.hpp"

#include <algorithm>
#include <limits>
#include <utility>

#include "part_checker.hpp"

namespace toroids::ai {
namespace {

// The fewest tasks, and the fewest levels, in any decomposition of a task if every condition holds.
struct SmallestHtnPlan {
    static constexpr std::uint64_t endless = std::numeric_limits<std::uint64_t>::max();
    // Counts stop here, above any budget, because shared tasks can double them at each level.
    static constexpr std::uint64_t too_many = std::uint64_t{1} << 32U;

    std::uint64_t tasks = endless;
    std::uint64_t levels = endless;

    friend bool operator==(SmallestHtnPlan, SmallestHtnPlan) = default;
    bool is_endless() const { return tasks == endless; }
};

SmallestHtnPlan smallest_htn_plan(const HtnTask& task, std::span<const SmallestHtnPlan> known) {
    const bool selects = task.kind == HtnTask::Kind::Selector;
    SmallestHtnPlan below = selects ? SmallestHtnPlan{} : SmallestHtnPlan{0, 0};
    for (const TaskKey key : task.children) {
        const SmallestHtnPlan child = known[static_cast<std::size_t>(key)];
        if (selects) {
            below = {std::min(below.tasks, child.tasks), std::min(below.levels, child.levels)};
        } else if (child.is_endless()) {
            return {};
        } else {
            below = {std::min(below.tasks + child.tasks, SmallestHtnPlan::too_many),
                     std::max(below.levels, child.levels)};
        }
    }
    return below.is_endless() ? below : SmallestHtnPlan{below.tasks + 1, below.levels + 1};
}

// Iterates to a fixed point. Going last first is quicker, since children tend to follow parents.
std::vector<SmallestHtnPlan> smallest_htn_plans(std::span<const HtnTask> tasks) {
    std::vector<SmallestHtnPlan> plans(tasks.size());
    for (bool has_changed = true; std::exchange(has_changed, false);) {
        for (std::size_t i = tasks.size(); i-- > 0;) {
            const SmallestHtnPlan plan = smallest_htn_plan(tasks[i], plans);
            if (std::exchange(plans[i], plan) != plan) has_changed = true;
        }
    }
    return plans;
}

void check_htn_recursion(std::span<const HtnTask> tasks, std::span<const SmallestHtnPlan> plans) {
    auto i = static_cast<std::size_t>(std::ranges::find_if(plans, &SmallestHtnPlan::is_endless) -
                                      plans.begin());
    if (i == plans.size()) return;
    // An endless task has an endless child. Following those leads to the cycle that is at fault.
    const auto is_endless = [&](TaskKey key) {
        return plans[static_cast<std::size_t>(key)].is_endless();
    };
    for (std::vector<bool> is_seen(tasks.size()); !is_seen[i];) {
        is_seen[i] = true;
        i = static_cast<std::size_t>(*std::ranges::find_if(tasks[i].children, is_endless));
    }
    refuse_part(part_title("task", tasks[i].name, i),
                "it recurses with no way out; give a selector a child that does not lead back");
}

}  // namespace

TaskNetwork::TaskNetwork(Schema schema, std::vector<HtnTask> tasks, HtnSettings settings)
    : schema_(std::move(schema)), tasks_(std::move(tasks)), settings_(settings) {
    if (tasks_.empty()) refuse_part("task network", "it has no tasks");
    PartChecker checker(schema_);
    for (std::size_t i = 0; i < tasks_.size(); ++i) {
        const HtnTask& each = tasks_[i];
        const std::string title = part_title("task", each.name, i);
        const DefinitionCheck check = checker.begin(title);
        check.require(each.kind <= HtnTask::Kind::Selector, "its kind is unknown");
        const bool is_primitive = each.kind == HtnTask::Kind::Primitive;
        check.require(is_primitive == each.children.empty(),
                      is_primitive ? "a primitive cannot have children"
                                   : "a selector or a sequence needs at least one child");
        check.require(is_primitive || (!each.effects.flags.any() && each.effects.numbers.empty()),
                      "only a primitive can have effects");
        checker.check_condition(each.when);
        checker.check_effects(each.effects);
        check.not_negative(each.rest, "rest");
        for (const TaskKey key : each.children) {
            if (const auto child = static_cast<std::size_t>(key); child >= tasks_.size())
                refuse_part(title, "its child " + std::to_string(child) + " does not exist");
        }
    }

    const std::vector<SmallestHtnPlan> plans = smallest_htn_plans(tasks_);
    check_htn_recursion(tasks_, plans);
    const DefinitionCheck check("task network");
    check.require(
        plans[0].tasks <= settings.budget,
        "every plan has at least " + std::to_string(plans[0].tasks) + " tasks; raise 'budget'");
    check.require(plans[0].levels <= settings.max_depth, "every plan has at least " +
                                                             std::to_string(plans[0].levels) +
                                                             " levels; raise 'max_depth'");
}

}  // namespace toroids::ai

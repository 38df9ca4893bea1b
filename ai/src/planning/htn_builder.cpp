#include "toroids/ai/planning/htn_builder.hpp"

#include <map>

#include "part_checker.hpp"
#include "toroids/ai/core/names.hpp"

namespace toroids::ai {
namespace {

// A task that the root cannot reach is most often the sign of a misplaced end().
void check_every_task_is_used(std::span<const HtnTask> tasks) {
    std::vector<bool> is_used(tasks.size());
    for (std::vector pending{TaskKey::Root}; !pending.empty();) {
        const auto i = static_cast<std::size_t>(pending.back());
        pending.pop_back();
        if (is_used[i]) continue;
        is_used[i] = true;
        pending.insert(pending.end(), tasks[i].children.begin(), tasks[i].children.end());
    }
    for (std::size_t i = 0; i < tasks.size(); ++i) {
        if (!is_used[i])
            refuse_part(part_title("task", tasks[i].name, i),
                        "the root does not lead to it; name it in a task(), or move an end()");
    }
}

}  // namespace

HtnBuilder& HtnBuilder::selector(std::string_view name) {
    return define(HtnTask::Kind::Selector, name);
}

HtnBuilder& HtnBuilder::sequence(std::string_view name) {
    return define(HtnTask::Kind::Sequence, name);
}

HtnBuilder& HtnBuilder::end() {
    if (open_.empty()) refuse_part("task network", "end() has no open task to close");
    latest_ = open_.back();
    open_.pop_back();
    return *this;
}

HtnBuilder& HtnBuilder::primitive(std::string_view name) {
    if (name.empty())
        refuse_part(part_title("task", {}, tasks_.size()), "a primitive needs a name");
    return define(HtnTask::Kind::Primitive, name);
}

HtnBuilder& HtnBuilder::task(std::string_view name) {
    if (open_.empty())
        refuse_part("task(\"" + std::string(name) + "\")",
                    "it must be inside a selector or a sequence");
    std::vector<TaskKey>& children = tasks_[open_.back()].children;
    named_children_.push_back({open_.back(), children.size(), std::string(name)});
    children.emplace_back();
    latest_.reset();
    return *this;
}

HtnBuilder& HtnBuilder::when(std::string_view text) {
    HtnTask& subject = latest("when()");
    add_part_condition(title(*latest_), subject.when, text, schema_);
    return *this;
}

HtnBuilder& HtnBuilder::effects(std::string_view text) {
    HtnTask& subject = latest("effects()");
    compile_for_part(title(*latest_), text, [&] { add_effects(subject.effects, text, schema_); });
    return *this;
}

HtnBuilder& HtnBuilder::rest(Ticks duration) {
    latest("rest()").rest = duration;
    return *this;
}

TaskNetwork HtnBuilder::build(HtnSettings settings) const {
    if (!open_.empty()) refuse_part(title(open_.back()), "it is still open; add an end()");
    std::vector<std::string> names;
    std::map<std::string, TaskKey> keys;
    for (std::size_t i = 0; i < tasks_.size(); ++i) {
        if (tasks_[i].name.empty()) continue;
        names.push_back(tasks_[i].name);
        if (!keys.emplace(fold_case(tasks_[i].name), static_cast<TaskKey>(i)).second)
            refuse_part(title(i), "it is defined twice; define it once, and then use task()");
    }
    std::vector<HtnTask> tasks = tasks_;
    for (const auto& [parent, child, name] : named_children_) {
        const auto found = keys.find(fold_case(name));
        if (found == keys.end()) refuse_part(title(parent), unknown_name("task", name, names));
        tasks[parent].children[child] = found->second;
    }
    TaskNetwork network(schema_, std::move(tasks), settings);
    check_every_task_is_used(network.tasks());
    return network;
}

HtnBuilder& HtnBuilder::define(HtnTask::Kind kind, std::string_view name) {
    latest_ = tasks_.size();
    if (!open_.empty()) tasks_[open_.back()].children.push_back(static_cast<TaskKey>(*latest_));
    if (kind != HtnTask::Kind::Primitive) open_.push_back(*latest_);
    tasks_.push_back({.name = std::string(name), .kind = kind});
    return *this;
}

HtnTask& HtnBuilder::latest(std::string_view call) {
    if (!latest_)
        refuse_part(open_.empty() ? "task network" : title(open_.back()),
                    std::string(call) + " must follow the definition of a task, and not a task()");
    return tasks_[*latest_];
}

std::string HtnBuilder::title(std::size_t index) const {
    return part_title("task", tasks_[index].name, index);
}

}  // namespace toroids::ai

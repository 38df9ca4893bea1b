#include "toroids/ai/planning/htn_debug.hpp"

#include <algorithm>
#include <array>
#include <string_view>
#include <vector>

#include "../debug/dot_writer.hpp"

namespace toroids::ai {
namespace {

// Returns "shoot" for a primitive, and "fight (sequence)" or "sequence" for any other task.
std::string htn_task_heading(const HtnTask& task) {
    constexpr std::array kinds{"primitive", "sequence", "selector"};
    const char* kind = kinds.at(static_cast<std::size_t>(task.kind));
    if (task.name.empty()) return kind;
    return task.kind == HtnTask::Kind::Primitive ? task.name : task.name + " (" + kind + ")";
}

void write_htn_task(DotWriter& dot, std::size_t id, const HtnTask& task, const Schema& schema,
                    std::string_view colour = {}) {
    std::string label = htn_task_heading(task);
    if (!task.when.text().empty()) label += "\nwhen " + task.when.text();
    if (const std::string effects = describe(task.effects, schema); !effects.empty())
        label += "\neffects: " + effects;
    if (task.rest > Ticks{}) label += "\nrest " + std::to_string(task.rest.count);
    dot.node(id, label,
             {{"style", task.kind == HtnTask::Kind::Primitive ? "filled,rounded" : ""},
              {"fillcolor", colour}});
}

std::string htn_rejection_text(const TaskNetwork& network, const Decomposition& plan,
                               const Decomposition::RejectedTask& rejection) {
    using RejectReason = Decomposition::RejectedTask::RejectReason;
    switch (rejection.reason) {
        case RejectReason::Resting: return "resting";
        case RejectReason::TooDeep: return "nested too deep";
        case RejectReason::Condition: break;
    }
    const Condition& when = network.task(rejection.task).when;
    return "needs " + when.text() + "\nfound " +
           when.evidence(plan.facts_seen_by(rejection), network.schema());
}

const char* no_htn_plan_text(const Decomposition& plan) {
    return plan.status == PlanStatus::BudgetExhausted ? "no plan within the search's bounds"
                                                      : "no plan";
}

}  // namespace

void draw_plan(const TaskNetwork& network, const HtnRun& run, DebugSink debug, Point at,
               float radius) {
    if (!debug.wants(Layer::Planning)) return;
    if (!run.entry) {
        debug.label(Layer::Planning, Tone::Faint, at, radius, no_htn_plan_text(run.plan));
        return;
    }
    std::string text;
    for (std::size_t i = 0; i < run.plan.tree.size(); ++i) {
        const Decomposition::ChosenTask& entry = run.plan.tree[i];
        text.append(i > 0 ? "\n" : "").append(std::size_t{2} * entry.depth, ' ');
        text.append(i == run.entry ? "> " : "").append(htn_task_heading(network.task(entry.task)));
    }
    debug.label(Layer::Planning, Tone::Normal, at, radius, text);
}

std::string to_dot(const TaskNetwork& network) {
    DotWriter dot({{"ordering", "out"}});
    for (std::size_t i = 0; i < network.tasks().size(); ++i) {
        const HtnTask& task = network.tasks()[i];
        write_htn_task(dot, i, task, network.schema());
        for (std::size_t child = 0; child < task.children.size(); ++child)
            dot.edge(i, static_cast<std::size_t>(task.children[child]),
                     {{"label", ' ' + std::to_string(child + 1)},
                      {"style", task.kind == HtnTask::Kind::Selector ? "dashed" : ""}});
    }
    return dot.finish();
}

std::string to_dot(const TaskNetwork& network, const HtnRun& run) {
    return to_dot(network, run.plan, run.entry);
}

std::string to_dot(const TaskNetwork& network, const Decomposition& plan,
                   std::optional<std::size_t> current) {
    DotWriter dot({{"ordering", "out"}});
    if (plan.tree.empty()) dot.node(0, no_htn_plan_text(plan), {{"shape", "plaintext"}});
    std::vector<std::size_t> ancestors;
    for (std::size_t i = 0; i < plan.tree.size(); ++i) {
        const HtnTask& task = network.task(plan.tree[i].task);
        std::string_view colour;
        if (current && i <= *current && task.kind == HtnTask::Kind::Primitive)
            colour = i == *current ? dot_active_colour : dot_inactive_colour;
        write_htn_task(dot, i, task, network.schema(), colour);
        ancestors.resize(plan.tree[i].depth);
        if (!ancestors.empty()) dot.edge(ancestors.back(), i);
        ancestors.push_back(i);
    }
    if (plan.rejected.empty()) return dot.finish();

    dot.begin_cluster(0, "rejected", {{"style", "dashed"}});
    const std::size_t first = std::max<std::size_t>(plan.tree.size(), 1);
    for (std::size_t i = 0; i < plan.rejected.size(); ++i) {
        const Decomposition::RejectedTask& rejection = plan.rejected[i];
        dot.node(first + i,
                 htn_task_heading(network.task(rejection.task)) + '\n' +
                     htn_rejection_text(network, plan, rejection),
                 {{"style", "dashed"}});
        // Unseen edges stack the rejections in a column.
        if (i > 0) dot.edge(first + i - 1, first + i, {{"style", "invis"}});
    }
    dot.end_cluster();
    return dot.finish();
}

}  // namespace toroids::ai

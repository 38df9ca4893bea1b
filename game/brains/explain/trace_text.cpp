#include "brains/explain/trace_text.hpp"

#include <fmt/format.h>

#include "toroids/ai/knowledge/literals.hpp"

namespace toroids {
namespace {

std::string describe_missing_facts(ai::Literals missing, const ai::Schema& schema) {
    return missing.any() ? "no plan without " + describe(missing, schema) : "no plan";
}

std::string rejection_reason(const ai::Goal& goal, const ai::Verdict& verdict,
                             const ai::Blackboard& facts, const ai::Schema& schema) {
    using GoalVerdictKind = ai::Verdict::Kind;
    switch (verdict.kind) {
        case GoalVerdictKind::Unwanted:
            return "unwanted (" + goal.when.evidence(facts, schema) + ")";
        case GoalVerdictKind::Met: return "met already";
        case GoalVerdictKind::Resting: return "it was met, or had no plan, a moment ago";
        case GoalVerdictKind::NoPlan: return describe_missing_facts(verdict.lacking, schema);
        case GoalVerdictKind::OverBudget: return "the search ran out of budget";
        case GoalVerdictKind::TooLong: return "its plan is too long";
        case GoalVerdictKind::Overruled: return "another goal was forced";
        default: return "less pressing";
    }
}

std::string describe_exclusion(const GoapDef& goap, const GoapPlanRecord& record,
                               std::size_t index) {
    switch (record.exclusions[index]) {
        case ActionExclusionReason::OnCooldown: return "cooling down";
        case ActionExclusionReason::ConditionFalse:
            return "ruled out (" +
                   goap.action_defs[index].when.evidence(record.decision.facts,
                                                         goap.planning_facts.schema) +
                   ")";
        case ActionExclusionReason::NoProposal: return "no target, or no gadget";
        default: return "it failed just now";
    }
}

std::string rejection_reason(const GoapDef& goap, const GoapPlanRecord& record,
                             const ai::Alternative& other) {
    const ai::Schema& schema = goap.planning_facts.schema;
    if (other.cost != ai::ruled_out) {
        const ai::Cost extra_cost = other.cost - record.decision.cost;
        if (extra_cost < 0.001) return "costs the same, and was found later";
        return fmt::format("costs {0:.{2}f}, against {1:.{2}f}", other.cost, record.decision.cost,
                           extra_cost < 0.1 ? 3 : 1);
    }
    const std::size_t index = index_of(other.action);
    if (record.costs[index] != ai::ruled_out) {
        const ai::Literals own = other.lacking & goap.domain.actions[index].preconditions;
        return describe_missing_facts(own.any() ? own : other.lacking, schema);
    }
    return describe_exclusion(goap, record, index);
}

}  // namespace

std::string_view reason_for(ai::ReplanReason reason) {
    static constexpr std::array reasons{"it had no plan",
                                        "the last plan was finished",
                                        "a step failed",
                                        "a step was getting nowhere",
                                        "the facts changed",
                                        "a target was gone",
                                        "a more pressing goal came up",
                                        "it was edited in the lab"};
    return reasons.at(index_of(reason));
}

std::vector<RejectedPlanReason> rejected_goals(const GoapDef& goap,
                                               const ai::ReplanTrace& decision) {
    std::vector<RejectedPlanReason> rejected;
    for (std::size_t i = 0; i < decision.verdicts.size(); ++i) {
        if (decision.verdicts[i].kind == ai::Verdict::Kind::Chosen) continue;
        const ai::Goal& goal = goap.domain.goals[i];
        rejected.push_back({goal.name, rejection_reason(goal, decision.verdicts[i], decision.facts,
                                                        goap.planning_facts.schema)});
    }
    return rejected;
}

std::vector<RejectedPlanReason> rejected_plans(const GoapDef& goap, const GoapPlanRecord& record) {
    auto others = alternatives(goap.domain, record.decision, record.costs);
    std::ranges::stable_sort(others, {}, &ai::Alternative::cost);
    std::vector<RejectedPlanReason> rejected;
    rejected.reserve(others.size());
    for (const ai::Alternative& other : others)
        rejected.push_back(
            {goap.domain.action(other.action).name, rejection_reason(goap, record, other)});
    return rejected;
}

std::vector<RejectedPlanReason> rejected_actions(
    const GoapDef& goap, const GoapPlanRecord& record,
    std::span<const RejectedPlanReason> already_listed) {
    const ai::GoapDomain& domain = goap.domain;
    const ai::ReplanTrace& decision = record.decision;
    ai::Literals wanted = decision.goal ? domain.goal(*decision.goal).wants : ai::Literals{};
    for (const ai::ActionKey step : decision.steps)
        wanted = wanted | domain.action(step).preconditions;
    const auto why = [&](std::size_t index) -> std::string {
        const ai::PlanAction& action = domain.actions[index];
        if (record.costs[index] == ai::ruled_out) return describe_exclusion(goap, record, index);
        if (!(action.effects & wanted).any()) return "this plan has no use for what it gives";
        const ai::Literals unmet = action.preconditions.unmet_in(decision.facts.flags);
        return fmt::format(
            "the plan is no cheaper with it: it costs {:.1f}{}", record.costs[index],
            unmet.any() ? ", and first needs " + describe(unmet, goap.planning_facts.schema) : "");
    };
    std::vector<RejectedPlanReason> rejected;
    for (std::size_t i = 0; i < record.costs.size(); ++i) {
        const std::string& name = domain.actions[i].name;
        if (std::ranges::count(decision.steps, static_cast<ai::ActionKey>(i)) == 0 &&
            std::ranges::count(already_listed, name, &RejectedPlanReason::name) == 0)
            rejected.push_back({name, why(i)});
    }
    return rejected;
}

std::vector<RejectedPlanReason> rejected_tasks(const SquadPlaybook& playbook,
                                               const ai::Decomposition& plan) {
    using TaskRejectReason = ai::Decomposition::RejectedTask::RejectReason;
    std::vector<RejectedPlanReason> rejected;
    for (const auto& [key, why, planned] : plan.rejected) {
        // A task that was rejected at first may have been chosen later, once another task had made
        // it possible.
        if (std::ranges::count(plan.tree, key, &ai::Decomposition::ChosenTask::task) > 0) continue;
        const ai::HtnTask& action_call = playbook.network.task(key);
        ai::Blackboard facts = plan.facts;
        facts.flags = planned;
        std::string reason = why == TaskRejectReason::Resting ? "resting" : "nested too deep";
        if (why == TaskRejectReason::Condition)
            reason = "ruled out (" +
                     action_call.when.evidence(facts, playbook.planning_facts.schema) + ")";
        rejected.push_back({action_call.name, reason});
    }
    return rejected;
}

const std::string& top_level_task_name(const SquadPlaybook& playbook, const ai::Decomposition& plan,
                                       std::size_t entry) {
    std::size_t top_level = entry;
    for (std::size_t i = entry; i-- > 0;) {
        if (plan.tree[i].depth >= plan.tree[top_level].depth) continue;
        if (plan.tree[i].task == ai::TaskKey::Root) break;
        top_level = i;
    }
    return playbook.network.task(plan.tree[top_level].task).name;
}

}  // namespace toroids

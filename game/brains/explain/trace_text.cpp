#include "brains/explain/trace_text.hpp"

#include <fmt/format.h>

#include "toroids/ai/knowledge/literals.hpp"

namespace toroids {
namespace {

std::string describe_goal_cooldown(const ai::Verdict::GoalCooldown& cooldown, Ticks now) {
    const float seconds_left = to_seconds(cooldown.until - now);
    if (cooldown.cause == ai::Verdict::Kind::Met)
        return fmt::format("it was met, and rests for {:.1f} s more", seconds_left);
    const char* result =
        cooldown.cause == ai::Verdict::Kind::OverBudget ? "ran out of budget" : "found no plan";
    return fmt::format("its last search {}, and the next is in {:.1f} s", result, seconds_left);
}

std::string goal_rejection_reason(const GoapDef& goap, const ai::ReplanTrace& decision,
                                  std::size_t index) {
    using GoalVerdictKind = ai::Verdict::Kind;
    const ai::Verdict& verdict = decision.verdicts[index];
    const ai::Schema& schema = goap.planning_facts.schema;
    const std::string winner =
        decision.goal ? goap.domain.goal(*decision.goal).name : "another goal";
    switch (verdict.kind) {
        case GoalVerdictKind::Chosen: break;
        case GoalVerdictKind::Unwanted:
            return "unwanted (" + goap.domain.goals()[index].when.evidence(decision.facts, schema) +
                   ")";
        case GoalVerdictKind::Met: return "met already";
        case GoalVerdictKind::Resting: return describe_goal_cooldown(verdict.cooldown, decision.at);
        case GoalVerdictKind::NoPlan:
            return reason_for_no_plan(ai::PlanStatus::NoPlan, verdict.lacking,
                                      goap.domain.settings().budget, schema);
        case GoalVerdictKind::OverBudget:
            return reason_for_no_plan(ai::PlanStatus::BudgetExhausted, {},
                                      goap.domain.settings().budget, schema);
        case GoalVerdictKind::Outranked: return "less pressing than " + winner;
        case GoalVerdictKind::Overruled: return winner + " was forced in the lab";
    }
    return {};
}

std::string describe_exclusion(const GoapDef& goap, const GoapPlanRecord& record,
                               std::size_t index) {
    using enum ActionExclusionReason;
    const GoapActionDef& action = goap.action_defs[index];
    switch (record.exclusions[index]) {
        case None: break;
        case OnCooldown:
            return fmt::format("cooling down: it was used in the last {:g} s",
                               to_seconds(action.cooldown));
        case ConditionFalse:
            return "ruled out (" +
                   action.when.evidence(record.decision.facts, goap.planning_facts.schema) + ")";
        case JustFailed: return "it failed just now";
        case JustStalled: return "it got nowhere just now";
        case NoTarget: return "it found no target";
        case NoGadget: return "this ship lacks the gadget for it";
        case NoKnownEnemy: return "it knows of no enemy";
        case NoCover: return "no rock is fit for cover";
        case CoverOutOfRange: return "its best cover is out of range of the enemy";
        case NoRockToThrow: return "no rock is fit to throw";
        case EnemyNotInCover: return "the enemy is not behind a rock";
        case NoFiringPosition: return "it found no place with a clear shot";
        case WayRoundBlocked: return "the way round the arena is blocked";
        case NoDepot: return "it knows of no depot";
        case NoAllyInNeed: return "no ally needs it";
        case NoPickup: return "it knows of no pickup that it wants";
    }
    return {};
}

// Compares the best plan that uses an available action with the plan that was chosen.
std::string compare_with_chosen_plan(const GoapDef& goap, const GoapPlanRecord& record,
                                     const ai::Alternative& other) {
    if (other.status != ai::PlanStatus::Found) {
        const ai::Literals own = other.lacking & goap.domain.action(other.action).preconditions;
        return reason_for_no_plan(other.status, own.any() ? own : other.lacking,
                                  goap.domain.settings().budget, goap.planning_facts.schema);
    }
    const ai::Cost extra_cost = other.cost - record.decision.cost;
    if (extra_cost < 0.001) return "costs the same, and was found later";
    return fmt::format("costs {0:.{2}f}, against {1:.{2}f}", other.cost, record.decision.cost,
                       extra_cost < 0.1 ? 3 : 1);
}

std::string describe_step_failure(const GoapDef& goap, const GoapPlanRecord& record) {
    const ai::ActionKey step = *record.decision.fault.step;
    const std::string& name = goap.domain.action(step).name;
    const PlanStepEndConditions& ends = goap.action_def(step).end_conditions;
    switch (record.failure_cause) {
        case StepFailureCause::Action: break;
        case StepFailureCause::WhileCondition:
            return fmt::format("{} failed its condition '{}'", name, ends.while_condition.text());
        case StepFailureCause::TimeLimit:
            return fmt::format("{} ran past its limit of {:g} s", name, to_seconds(ends.limit));
    }
    return name + " reported a failure";
}

std::string describe_broken_plan(const GoapDef& goap, const ai::PlanFault& fault) {
    const std::string unmet = describe(fault.unmet, goap.planning_facts.schema);
    if (!fault.step) return "the plan would no longer give " + unmet;
    return fmt::format("{} would no longer have {}", goap.domain.action(*fault.step).name, unmet);
}

std::string describe_lost_target(const GoapDef& goap, ai::ActionKey step, const Target& target) {
    const char* thing = std::visit(
        Overloaded{[](std::monostate) { return "target"; }, [](Point) { return "place"; },
                   [](RockId) { return "rock"; }, [](ShipId) { return "target ship"; },
                   [](PickupId) { return "pickup"; }},
        target);
    return fmt::format("{} lost its {}", goap.domain.action(step).name, thing);
}

std::string task_rejection_reason(const SquadPlaybook& playbook, const ai::Decomposition& plan,
                                  const ai::Decomposition::RejectedTask& rejected) {
    using TaskRejectReason = ai::Decomposition::RejectedTask::RejectReason;
    const ai::HtnTask& task = playbook.network.task(rejected.task);
    switch (rejected.reason) {
        case TaskRejectReason::Condition: break;
        case TaskRejectReason::Resting:
            return fmt::format("resting for {:g} s after its last use", to_seconds(task.rest));
        case TaskRejectReason::TooDeep:
            return fmt::format("nested more than {} deep", playbook.network.settings().max_depth);
    }
    const ai::Blackboard facts = plan.facts_seen_by(rejected);
    return "ruled out (" + task.when.evidence(facts, playbook.planning_facts.schema) + ")";
}

}  // namespace

std::string reason_for(const GoapDef& goap, const GoapPlanRecord& record) {
    const ai::ReplanTrace& decision = record.decision;
    switch (decision.reason) {
        case ai::ReplanReason::Idle: return "it had no plan";
        case ai::ReplanReason::Finished: return "the last plan was finished";
        case ai::ReplanReason::Failed: return describe_step_failure(goap, record);
        case ai::ReplanReason::Stalled:
            return fmt::format("{} got nowhere for {:g} s",
                               goap.domain.action(*decision.fault.step).name,
                               to_seconds(goap.domain.settings().stall_timeout));
        case ai::ReplanReason::Broken: return describe_broken_plan(goap, decision.fault);
        case ai::ReplanReason::Abandoned:
            return describe_lost_target(goap, record.lost_target->first,
                                        record.lost_target->second);
        case ai::ReplanReason::Outranked: return "a more pressing goal came up";
        case ai::ReplanReason::Overruled: return "it was edited in the lab";
    }
    return {};
}

std::string reason_for_no_plan(ai::PlanStatus status, ai::Literals lacking, std::uint32_t budget,
                               const ai::Schema& schema) {
    if (status == ai::PlanStatus::BudgetExhausted)
        return fmt::format("the search ran out of its budget of {}", budget);
    return lacking.any() ? "no plan: nothing available gives " + describe(lacking, schema)
                         : "no plan: no order of the actions works";
}

std::vector<RejectedPlanReason> rejected_goals(const GoapDef& goap,
                                               const ai::ReplanTrace& decision) {
    std::vector<RejectedPlanReason> rejected;
    for (std::size_t i = 0; i < decision.verdicts.size(); ++i) {
        if (decision.verdicts[i].kind == ai::Verdict::Kind::Chosen) continue;
        rejected.push_back({goap.domain.goals()[i].name, goal_rejection_reason(goap, decision, i)});
    }
    return rejected;
}

std::vector<RejectedPlanReason> rejected_plans(const GoapDef& goap, const GoapPlanRecord& record) {
    auto others = alternatives(goap.domain, record.decision);
    std::ranges::stable_sort(others, {}, &ai::Alternative::cost);
    std::vector<RejectedPlanReason> rejected;
    rejected.reserve(others.size());
    for (const ai::Alternative& other : others) {
        const std::size_t index = index_of(other.action);
        rejected.push_back({goap.domain.actions()[index].name,
                            record.decision.costs[index] == ai::ruled_out
                                ? describe_exclusion(goap, record, index)
                                : compare_with_chosen_plan(goap, record, other)});
    }
    return rejected;
}

std::vector<RejectedPlanReason> rejected_actions(
    const GoapDef& goap, const GoapPlanRecord& record,
    std::span<const RejectedPlanReason> already_listed) {
    const ai::GoapDomain& domain = goap.domain;
    const ai::ReplanTrace& decision = record.decision;
    const auto why = [&](std::size_t index) -> std::string {
        if (record.decision.costs[index] == ai::ruled_out)
            return describe_exclusion(goap, record, index);
        if (!decision.goal) return "it is available, but no goal was chosen";
        const auto other = cheapest_plan_with(domain, decision, static_cast<ai::ActionKey>(index));
        if (!other) return "it was not compared, because the brain has no spare fact";
        return (other->status == ai::PlanStatus::Found ? "the best plan with it " : "") +
               compare_with_chosen_plan(goap, record, *other);
    };
    std::vector<RejectedPlanReason> rejected;
    for (std::size_t i = 0; i < record.decision.costs.size(); ++i) {
        const std::string& name = domain.actions()[i].name;
        if (std::ranges::count(decision.steps, static_cast<ai::ActionKey>(i)) == 0 &&
            std::ranges::count(already_listed, name, &RejectedPlanReason::name) == 0)
            rejected.push_back({name, why(i)});
    }
    return rejected;
}

std::vector<RejectedPlanReason> rejected_tasks(const SquadPlaybook& playbook,
                                               const ai::Decomposition& plan) {
    std::vector<RejectedPlanReason> rejected;
    for (const ai::Decomposition::RejectedTask& task : plan.rejected) {
        // A task that was rejected at first may have been chosen later, once another task had made
        // it possible.
        if (std::ranges::count(plan.tree, task.task, &ai::Decomposition::ChosenTask::task) == 0)
            rejected.push_back({playbook.network.task(task.task).name,
                                task_rejection_reason(playbook, plan, task)});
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

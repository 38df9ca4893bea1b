// Turns planning records into text, for both the overlays and the event log.
#pragma once

#include "brains/planning/decision_maker_state.hpp"
#include "content/brains/squad_playbook.hpp"

namespace toroids {

/// A goal, a plan, an action or a task that was not chosen, and the reason.
struct RejectedPlanReason {
    std::string name;
    std::string why;
};

/// Describes why the ship replanned.
std::string reason_for(const GoapDef& goap, const GoapPlanRecord& record);
/// Describes why a search that had `budget` states to expand found no plan.
std::string reason_for_no_plan(ai::PlanStatus status, ai::Literals lacking, std::uint32_t budget,
                               const ai::Schema& schema);

std::vector<RejectedPlanReason> rejected_goals(const GoapDef& goap,
                                               const ai::ReplanTrace& decision);
/// The alternative plans for the chosen goal, each named after the action that would have met it.
std::vector<RejectedPlanReason> rejected_plans(const GoapDef& goap, const GoapPlanRecord& record);
/// Every action that is in neither the plan nor `already_listed`, which is the result of
/// rejected_plans().
std::vector<RejectedPlanReason> rejected_actions(
    const GoapDef& goap, const GoapPlanRecord& record,
    std::span<const RejectedPlanReason> already_listed);
std::vector<RejectedPlanReason> rejected_tasks(const SquadPlaybook& playbook,
                                               const ai::Decomposition& plan);

/// Returns the name of the child of the root task that contains the given entry of the plan.
const std::string& top_level_task_name(const SquadPlaybook& playbook, const ai::Decomposition& plan,
                                       std::size_t entry);

}  // namespace toroids

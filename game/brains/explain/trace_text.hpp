// Trace records in words, for the overlays and the event log alike.
#pragma once

#include "brains/planning/decision_maker_state.hpp"
#include "content/brains/squad_playbook.hpp"

namespace toroids {

/// A goal, a plan or a task that was not taken up.
struct RejectedChoice {
    std::string name;
    std::string why;
};

/// Why it planned when it did.
std::string_view reason_for(ai::ReplanReason prompt);

std::vector<RejectedChoice> goals_passed_over(const GoapDef& repertoire,
                                              const ai::PlanDecision& decision);
/// The other ways to the chosen goal, each named after the action that would have met it.
std::vector<RejectedChoice> plans_passed_over(const GoapDef& repertoire, const PlanRecord& record);
/// Every action that is in neither the plan nor `rivals`, which are those.
std::vector<RejectedChoice> actions_passed_over(const GoapDef& repertoire, const PlanRecord& record,
                                                std::span<const RejectedChoice> rivals);
std::vector<RejectedChoice> tasks_passed_over(const SquadPlaybook& book,
                                              const ai::Decomposition& plan);

/// The play that an entry of a plan is part of: the child of the root task that holds it.
const std::string& play_of(const SquadPlaybook& book, const ai::Decomposition& plan,
                           std::size_t entry);

}  // namespace toroids

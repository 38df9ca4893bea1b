// Trace records in words, for the overlays and the event log alike.
#pragma once

#include "brains/deliberation.hpp"
#include "content/playbook.hpp"

namespace toroids {

/// A goal, a plan or a task that was not taken up.
struct PassedOver {
    std::string name;
    std::string why;
};

/// Why it planned when it did.
std::string_view reason_for(ai::Prompt prompt);

std::vector<PassedOver> goals_passed_over(const Repertoire& repertoire,
                                          const ai::Decision& decision);
/// The other ways to the chosen goal, each named after the action that would have met it.
std::vector<PassedOver> plans_passed_over(const Repertoire& repertoire, const PlanRecord& record);
/// Every action that is in neither the plan nor `rivals`, which are those.
std::vector<PassedOver> actions_passed_over(const Repertoire& repertoire, const PlanRecord& record,
                                            std::span<const PassedOver> rivals);
std::vector<PassedOver> tasks_passed_over(const Playbook& book, const ai::Decomposition& plan);

/// The play that an entry of a plan is part of: the child of the root task that holds it.
const std::string& play_of(const Playbook& book, const ai::Decomposition& plan, std::size_t entry);

}  // namespace toroids

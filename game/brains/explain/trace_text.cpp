#include "brains/explain/trace_text.hpp"

#include <fmt/format.h>

#include "toroids/ai/knowledge/literals.hpp"

namespace toroids {
namespace {

std::string want_of(ai::Literals lacking, const ai::Schema& schema) {
    return lacking.any() ? "no plan without " + describe(lacking, schema) : "no plan";
}

std::string why_not(const ai::Goal& goal, const ai::GoalVerdict& verdict,
                    const ai::Blackboard& facts, const ai::Schema& schema) {
    using VerdictKind = ai::GoalVerdict::Kind;
    switch (verdict.kind) {
        case VerdictKind::Unwanted: return "unwanted (" + goal.when.evidence(facts, schema) + ")";
        case VerdictKind::Met: return "met already";
        case VerdictKind::Resting: return "it was met, or had no plan, a moment ago";
        case VerdictKind::NoPlan: return want_of(verdict.lacking, schema);
        case VerdictKind::OverBudget: return "the search ran out of budget";
        case VerdictKind::TooLong: return "its plan is too long";
        case VerdictKind::Overruled: return "another goal was forced";
        default: return "less pressing";
    }
}

std::string why_barred(const GoapDef& repertoire, const PlanRecord& record, std::size_t index) {
    switch (record.bars[index]) {
        case ExclusionReason::Cooling: return "cooling down";
        case ExclusionReason::Unfit:
            return "ruled out (" +
                   repertoire.operations[index].when.evidence(record.decision.facts,
                                                              repertoire.terms.schema) +
                   ")";
        case ExclusionReason::NoOffer: return "no target, or no gadget";
        default: return "it failed just now";
    }
}

std::string why_not(const GoapDef& repertoire, const PlanRecord& record,
                    const ai::AlternativePlan& other) {
    const ai::Schema& schema = repertoire.terms.schema;
    if (other.cost != ai::ruled_out) {
        const ai::Cost more = other.cost - record.decision.cost;
        if (more < 0.001) return "costs the same, and was found later";
        return fmt::format("costs {0:.{2}f}, against {1:.{2}f}", other.cost, record.decision.cost,
                           more < 0.1 ? 3 : 1);
    }
    const std::size_t index = index_of(other.action);
    if (record.costs[index] != ai::ruled_out) {
        const ai::Literals own = other.lacking & repertoire.agenda.actions[index].needs;
        return want_of(own.any() ? own : other.lacking, schema);
    }
    return why_barred(repertoire, record, index);
}

}  // namespace

std::string_view reason_for(ai::ReplanReason prompt) {
    static constexpr std::array reasons{"it had no plan",
                                        "the last plan was finished",
                                        "a step failed",
                                        "a step was getting nowhere",
                                        "the facts changed",
                                        "a target was gone",
                                        "a more pressing goal came up",
                                        "it was edited in the lab"};
    return reasons.at(index_of(prompt));
}

std::vector<RejectedChoice> goals_passed_over(const GoapDef& repertoire,
                                              const ai::PlanDecision& decision) {
    std::vector<RejectedChoice> passed;
    for (std::size_t i = 0; i < decision.verdicts.size(); ++i) {
        if (decision.verdicts[i].kind == ai::GoalVerdict::Kind::Chosen) continue;
        const ai::Goal& goal = repertoire.agenda.goals[i];
        passed.push_back({goal.name, why_not(goal, decision.verdicts[i], decision.facts,
                                             repertoire.terms.schema)});
    }
    return passed;
}

std::vector<RejectedChoice> plans_passed_over(const GoapDef& repertoire, const PlanRecord& record) {
    auto others = alternatives(repertoire.agenda, record.decision, record.costs);
    std::ranges::stable_sort(others, {}, &ai::AlternativePlan::cost);
    std::vector<RejectedChoice> passed;
    passed.reserve(others.size());
    for (const ai::AlternativePlan& other : others)
        passed.push_back(
            {repertoire.agenda.action(other.action).name, why_not(repertoire, record, other)});
    return passed;
}

std::vector<RejectedChoice> actions_passed_over(const GoapDef& repertoire, const PlanRecord& record,
                                                std::span<const RejectedChoice> rivals) {
    const ai::GoapDomain& agenda = repertoire.agenda;
    const ai::PlanDecision& decision = record.decision;
    ai::Literals wanted = decision.goal ? agenda.goal(*decision.goal).wants : ai::Literals{};
    for (const ai::ActionKey step : decision.steps) wanted = wanted | agenda.action(step).needs;
    const auto why = [&](std::size_t index) -> std::string {
        const ai::PlanAction& action = agenda.actions[index];
        if (record.costs[index] == ai::ruled_out) return why_barred(repertoire, record, index);
        if (!(action.gives & wanted).any()) return "this plan has no use for what it gives";
        const ai::Literals unmet = action.needs.unmet_in(decision.facts.flags);
        return fmt::format(
            "the plan is no cheaper with it: it costs {:.1f}{}", record.costs[index],
            unmet.any() ? ", and first needs " + describe(unmet, repertoire.terms.schema) : "");
    };
    std::vector<RejectedChoice> passed;
    for (std::size_t i = 0; i < record.costs.size(); ++i) {
        const std::string& name = agenda.actions[i].name;
        if (std::ranges::count(decision.steps, static_cast<ai::ActionKey>(i)) == 0 &&
            std::ranges::count(rivals, name, &RejectedChoice::name) == 0)
            passed.push_back({name, why(i)});
    }
    return passed;
}

std::vector<RejectedChoice> tasks_passed_over(const SquadPlaybook& book,
                                              const ai::Decomposition& plan) {
    using Why = ai::Decomposition::RejectedTask::RejectReason;
    std::vector<RejectedChoice> passed;
    for (const auto& [key, why, planned] : plan.refused) {
        // A task that was rejected at first may have been chosen later, once another task had made
        // it possible.
        if (std::ranges::count(plan.tree, key, &ai::Decomposition::ChosenTask::task) > 0) continue;
        const ai::HtnTask& task = book.network.task(key);
        ai::Blackboard facts = plan.facts;
        facts.flags = planned;
        std::string reason = why == Why::Resting ? "resting" : "nested too deep";
        if (why == Why::Condition)
            reason = "ruled out (" + task.when.evidence(facts, book.terms.schema) + ")";
        passed.push_back({task.name, reason});
    }
    return passed;
}

const std::string& play_of(const SquadPlaybook& book, const ai::Decomposition& plan,
                           std::size_t entry) {
    std::size_t play = entry;
    for (std::size_t i = entry; i-- > 0;) {
        if (plan.tree[i].depth >= plan.tree[play].depth) continue;
        if (plan.tree[i].task == ai::TaskKey::Root) break;
        play = i;
    }
    return book.network.task(plan.tree[play].task).name;
}

}  // namespace toroids

#include "toroids/ai/planning/processor.hpp"

#include <algorithm>
#include <utility>

namespace toroids::ai {
namespace {

// A smaller fall in `to_go` is not progress, or a creeping ship would never count as stalled.
constexpr float least_progress = 0.1f;

FactSet state_of(const GoapDomain& agenda, const Blackboard& facts, FactSet believed = {}) {
    return (facts.flags & ~agenda.imagined) | believed;
}

void begin_step(PlanRun& run, std::size_t step, Ticks now) {
    run.step = static_cast<std::uint8_t>(step);
    run.began = run.progressed = now;
    run.headway = {};
    run.least_to_go.reset();
}

// Why a goal is not worth a search. Empty if the goal should be planned for.
std::optional<GoalVerdict::Kind> reason_to_pass(const GoapDomain& agenda, const PlanRun& run,
                                                std::size_t index, const Blackboard& facts,
                                                Ticks now) {
    const Goal& goal = agenda.goals[index];
    if (run.imposed && run.imposed != static_cast<GoalKey>(index))
        return GoalVerdict::Kind::Overruled;
    if (!run.imposed && !goal.when.holds(facts)) return GoalVerdict::Kind::Unwanted;
    if (goal.wants.hold_in(state_of(agenda, facts))) return GoalVerdict::Kind::Met;
    if (!run.imposed && now < run.rested_by.at(index)) return GoalVerdict::Kind::Resting;
    return std::nullopt;
}

// The number of goals that outrank the current goal: all of them if there is none.
std::size_t rivals_of(const GoapDomain& agenda, const PlanRun& run) {
    return run.goal ? static_cast<std::size_t>(*run.goal) : agenda.goals.size();
}

// Advances past a step that is done. Returns why the plan has ended, if it has.
std::optional<ReplanReason> follow(const GoapDomain& agenda, PlanRun& run, FactSet state,
                                   Ticks now) {
    const Goal& goal = agenda.goal(*run.goal);
    const PlanAction& action = agenda.action(run.steps[run.step]);
    const Status status = run.headway.status;
    const bool stalled = status == Status::Running && now - run.progressed >= agenda.patience;
    if (status == Status::Failure || stalled) {
        *std::ranges::min_element(run.shunned, {}, &PlanRun::BannedAction::until) = {
            run.steps[run.step], now + agenda.shun};
        return stalled ? ReplanReason::Stalled : ReplanReason::Failed;
    }
    // The current step's preconditions are not checked again, because running it may undo them.
    const FactSet after = action.gives.applied_to(state);
    const auto rest = std::span<const ActionKey>(run.steps).subspan(run.step + 1U);
    if (status == Status::Success && rest.empty()) {
        run.rested_by.at(static_cast<std::size_t>(*run.goal)) = now + goal.rest;
        if (run.imposed == run.goal) run.imposed.reset();
        return ReplanReason::Finished;
    }
    if (!is_valid(agenda.actions, after, rest, goal.wants)) return ReplanReason::Broken;
    if (status == Status::Success) {
        run.believed = after & agenda.imagined;
        begin_step(run, run.step + 1U, now);
    }
    return std::nullopt;
}

GoalVerdict::Kind kind_of(const PlanResult& result) {
    if (result.status == PlanStatus::NoPlan) return GoalVerdict::Kind::NoPlan;
    if (result.status == PlanStatus::BudgetExhausted) return GoalVerdict::Kind::OverBudget;
    return result.steps.size() > max_plan_length ? GoalVerdict::Kind::TooLong
                                                 : GoalVerdict::Kind::Chosen;
}

}  // namespace

void PlanRun::report(const ActionProgress& latest, Ticks now) {
    if (headway.status != Status::Running) return;
    headway = latest;
    if (latest.waiting || !least_to_go || *least_to_go - latest.to_go >= least_progress) {
        least_to_go = latest.to_go;
        progressed = now;
    }
}

std::optional<ReplanReason> review(const GoapDomain& agenda, PlanRun& run, const Blackboard& facts,
                                   Ticks now, bool abandon) {
    if (run.goal) {
        const auto end = abandon ? ReplanReason::Abandoned
                                 : follow(agenda, run, state_of(agenda, facts, run.believed), now);
        if (end) {
            run.goal.reset();
            return end;
        }
        if (run.headway.committed) return std::nullopt;
    }
    if (run.decided && now - *run.decided < agenda.period) return std::nullopt;
    for (std::size_t i = 0; i < rivals_of(agenda, run); ++i) {
        if (!reason_to_pass(agenda, run, i, facts, now))
            return run.goal ? ReplanReason::Outranked : ReplanReason::Idle;
    }
    return std::nullopt;
}

std::optional<PlanDecision> decide(const GoapDomain& agenda, PlanRun& run, ReplanReason prompt,
                                   const Blackboard& facts, std::span<Cost> costs, Planner& planner,
                                   Ticks now) {
    for (const auto& [action, until] : run.shunned) {
        if (now < until) costs[static_cast<std::size_t>(action)] = ruled_out;
    }
    const bool is_first = !std::exchange(run.decided, now);
    PlanDecision decision{.at = now, .prompt = prompt, .facts = facts};
    for (std::size_t i = 0; i < agenda.goals.size(); ++i) {
        const auto reason = reason_to_pass(agenda, run, i, facts, now);
        if (reason || decision.goal || i >= rivals_of(agenda, run)) {
            decision.verdicts.push_back({reason.value_or(GoalVerdict::Kind::Outranked)});
            continue;
        }
        const std::uint32_t budget = agenda.budget - decision.expanded;
        const PlanResult result = planner.plan(
            {agenda.actions, state_of(agenda, facts), agenda.goals[i].wants, costs, budget});
        decision.expanded += result.expanded;
        decision.verdicts.push_back({kind_of(result), result.lacking});
        if (kind_of(result) == GoalVerdict::Kind::Chosen) {
            decision.goal = static_cast<GoalKey>(i);
            decision.cost = result.cost;
            for (const ActionKey step : result.steps) decision.steps.push_back(step);
        } else if (kind_of(result) != GoalVerdict::Kind::OverBudget || budget == agenda.budget) {
            // A goal that ran out of a budget partly spent by other goals skips this delay, so it
            // is tried again at the next decision.
            run.rested_by.at(i) = now + agenda.retry;
        }
    }
    if (!decision.goal) {
        const bool as_before =
            !is_first && (prompt == ReplanReason::Idle || prompt == ReplanReason::Outranked);
        run.imposed.reset();
        return as_before ? std::nullopt : std::optional(decision);
    }
    run.goal = decision.goal;
    run.steps = decision.steps;
    run.believed = {};
    begin_step(run, 0, now);
    return decision;
}

std::vector<AlternativePlan> alternatives(const GoapDomain& agenda, const PlanDecision& decision,
                                          std::span<const Cost> costs) {
    if (!decision.goal) return {};
    const Literals wants = agenda.goal(*decision.goal).wants;
    const FactSet start = state_of(agenda, decision.facts);
    const Literals unmet = wants.unmet_in(start);
    std::optional<FlagKey> first;
    (unmet.yes | unmet.no).for_each([&](FlagKey key) { first = first.value_or(key); });
    const Literals crux = unmet & Literals{FactSet::of(*first), FactSet::of(*first)};

    std::vector<ActionKey> rivals;
    std::vector<Cost> without_rivals(costs.begin(), costs.end());
    for (std::size_t i = 0; i < agenda.actions.size(); ++i) {
        if (!(agenda.actions[i].gives & crux).any()) continue;
        without_rivals[i] = ruled_out;
        if (std::ranges::count(decision.steps, static_cast<ActionKey>(i)) == 0)
            rivals.push_back(static_cast<ActionKey>(i));
    }
    Planner planner;
    std::vector<AlternativePlan> found;
    for (const ActionKey rival : rivals) {
        const auto i = static_cast<std::size_t>(rival);
        AlternativePlan& alternative = found.emplace_back(AlternativePlan{rival});
        if (costs[i] == ruled_out) continue;
        without_rivals[i] = costs[i];
        const PlanResult result =
            planner.plan({agenda.actions, start, wants, without_rivals, agenda.budget});
        without_rivals[i] = ruled_out;
        if (result.status == PlanStatus::Found) alternative.cost = result.cost;
        alternative.lacking = result.lacking;
    }
    return found;
}

}  // namespace toroids::ai

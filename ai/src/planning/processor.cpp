#include "toroids/ai/planning/processor.hpp"

#include <algorithm>
#include <utility>

namespace toroids::ai {
namespace {

// A smaller fall in `to_go` is not progress, or a creeping agent would never count as stalled.
constexpr float min_progress = 0.1f;

FactSet planning_state(const GoapDomain& domain, const Blackboard& facts,
                       FactSet plan_only_facts = {}) {
    return (facts.flags & ~domain.imagined()) | plan_only_facts;
}

void begin_step(PlanRun& run, std::size_t step, Ticks now) {
    run.step = step;
    run.began = run.progressed = now;
    run.progress = {};
    run.min_to_go.reset();
}

Verdict::GoalCooldown goal_cooldown(const PlanRun& run, std::size_t goal) {
    return goal < run.cooldowns.size() ? run.cooldowns[goal] : Verdict::GoalCooldown{};
}

// Why a goal is not worth a search. Empty if the goal should be planned for.
std::optional<Verdict::Kind> reason_to_skip_goal(const GoapDomain& domain, const PlanRun& run,
                                                 std::size_t index, const Blackboard& facts,
                                                 Ticks now) {
    const Goal& goal = domain.goals()[index];
    if (run.forced_goal && run.forced_goal != static_cast<GoalKey>(index))
        return Verdict::Kind::Overruled;
    if (!run.forced_goal && !goal.when.holds(facts)) return Verdict::Kind::Unwanted;
    if (goal.wants.hold_in(planning_state(domain, facts))) return Verdict::Kind::Met;
    if (!run.forced_goal && now < goal_cooldown(run, index).until) return Verdict::Kind::Resting;
    return std::nullopt;
}

// The number of goals that outrank the current goal: all of them if there is none.
std::size_t higher_priority_goal_count(const GoapDomain& domain, const PlanRun& run) {
    return run.goal ? static_cast<std::size_t>(*run.goal) : domain.goals().size();
}

void start_goal_cooldown(PlanRun& run, std::size_t goal, Verdict::Kind cause, Ticks until) {
    while (run.cooldowns.size() <= goal) run.cooldowns.emplace_back();
    run.cooldowns[goal] = {cause, until};
}

// Returns the first point at which `steps` would go wrong if they were run from `state`.
std::optional<PlanFault> first_plan_fault(const GoapDomain& domain, FactSet state,
                                          std::span<const ActionKey> steps, Literals goal) {
    for (const ActionKey step : steps) {
        const PlanAction& action = domain.action(step);
        if (!action.preconditions.hold_in(state))
            return PlanFault{step, action.preconditions.unmet_in(state)};
        state = action.effects.applied_to(state);
    }
    if (goal.hold_in(state)) return std::nullopt;
    return PlanFault{std::nullopt, goal.unmet_in(state)};
}

Alternative alternative_from(ActionKey action, const PlanResult& result) {
    return {action, result.status == PlanStatus::Found ? result.cost : ruled_out, result.lacking,
            result.status};
}

// Advances past a step that is done. Returns why the plan has ended, if it has.
std::optional<ReplanReason> advance_goap_plan(const GoapDomain& domain, PlanRun& run, FactSet state,
                                              Ticks now, FinishedEffects finished) {
    const Goal& goal = domain.goal(*run.goal);
    const PlanAction& action = domain.action(run.steps[run.step]);
    const Status status = run.progress.status;
    const bool stalled =
        status == Status::Running && now - run.progressed >= domain.settings().stall_timeout;
    if (status == Status::Failure || stalled) {
        run.failures.ban(domain.settings(), run.steps[run.step], stalled, now);
        run.failures.penalise(domain.settings().penalty, run.steps[run.step], now);
        run.fault = {run.steps[run.step]};
        return stalled ? ReplanReason::Stalled : ReplanReason::Failed;
    }
    // The current step's preconditions are not checked again, because running it may undo them.
    Literals pending = action.effects;
    if (status == Status::Success && finished == FinishedEffects::InFacts)
        pending = pending & Literals{domain.imagined(), domain.imagined()};
    const FactSet after = pending.applied_to(state);
    const auto rest = std::span<const ActionKey>(run.steps).subspan(run.step + 1U);
    if (status == Status::Success && rest.empty()) {
        start_goal_cooldown(run, static_cast<std::size_t>(*run.goal), Verdict::Kind::Met,
                            deadline(now, goal.rest));
        if (run.forced_goal == run.goal) run.forced_goal.reset();
        return ReplanReason::Finished;
    }
    if (const auto fault = first_plan_fault(domain, after, rest, goal.wants)) {
        run.fault = *fault;
        return ReplanReason::Broken;
    }
    if (status == Status::Success) {
        run.plan_only_facts = after & domain.imagined();
        begin_step(run, run.step + 1U, now);
    }
    return std::nullopt;
}

Verdict::Kind verdict_kind_of(const PlanResult& result) {
    if (result.status == PlanStatus::NoPlan) return Verdict::Kind::NoPlan;
    return result.status == PlanStatus::Found ? Verdict::Kind::Chosen : Verdict::Kind::OverBudget;
}

}  // namespace

void PlanRun::report(const ActionProgress& latest, Ticks now) {
    if (progress.status != Status::Running) return;
    progress = latest;
    if (latest.waiting || !min_to_go || *min_to_go - latest.to_go >= min_progress) {
        min_to_go = latest.to_go;
        progressed = now;
    }
}

std::optional<ReplanReason> review(const GoapDomain& domain, PlanRun& run, const Blackboard& facts,
                                   Ticks now, bool abandon, FinishedEffects finished) {
    if (run.forced_goal && static_cast<std::size_t>(*run.forced_goal) >= domain.goals().size())
        run.forced_goal.reset();
    if (run.goal) {
        const auto end =
            abandon
                ? ReplanReason::Abandoned
                : advance_goap_plan(domain, run, planning_state(domain, facts, run.plan_only_facts),
                                    now, finished);
        if (end) {
            run.goal.reset();
            return end;
        }
        if (run.progress.committed) return std::nullopt;
    }
    if (run.decided && now - *run.decided < domain.settings().period) return std::nullopt;
    for (std::size_t i = 0; i < higher_priority_goal_count(domain, run); ++i) {
        if (!reason_to_skip_goal(domain, run, i, facts, now))
            return run.goal ? ReplanReason::Outranked : ReplanReason::Idle;
    }
    return std::nullopt;
}

std::optional<ReplanTrace> decide(const GoapDomain& domain, PlanRun& run,
                                  ReplanReason replan_reason, const Blackboard& facts,
                                  std::span<const Cost> costs, Planner& planner, Ticks now) {
    const bool is_first = !std::exchange(run.decided, now);
    ReplanTrace decision{
        .at = now, .reason = replan_reason, .fault = std::exchange(run.fault, {}), .facts = facts};
    const PlanProblem given{.actions = domain.actions(), .costs = costs};
    for (std::size_t i = 0; i < given.actions.size(); ++i)
        decision.costs.push_back(given.cost_of(i));
    run.failures.raise_costs(domain.settings().penalty, decision.costs, now);

    for (std::size_t i = 0; i < domain.goals().size(); ++i) {
        const auto skip_reason = reason_to_skip_goal(domain, run, i, facts, now);
        if (skip_reason || decision.goal || i >= higher_priority_goal_count(domain, run)) {
            decision.verdicts.push_back({.kind = skip_reason.value_or(Verdict::Kind::Outranked),
                                         .cooldown = goal_cooldown(run, i)});
            continue;
        }
        const std::uint32_t budget = domain.settings().budget - decision.expanded;
        const PlanResult result = planner.plan({domain.actions(), planning_state(domain, facts),
                                                domain.goals()[i].wants, decision.costs, budget});
        decision.expanded += result.expanded;
        decision.verdicts.push_back({verdict_kind_of(result), result.lacking});
        if (verdict_kind_of(result) == Verdict::Kind::Chosen) {
            decision.goal = static_cast<GoalKey>(i);
            decision.cost = result.cost;
            for (const ActionKey step : result.steps) decision.steps.push_back(step);
        } else if (verdict_kind_of(result) != Verdict::Kind::OverBudget ||
                   budget == domain.settings().budget) {
            // A goal that ran out of a budget partly spent by other goals skips this delay, so it
            // is tried again at the next decision.
            start_goal_cooldown(run, i, verdict_kind_of(result),
                                deadline(now, domain.settings().retry));
        }
    }
    if (!decision.goal) {
        const bool unchanged = !is_first && (replan_reason == ReplanReason::Idle ||
                                             replan_reason == ReplanReason::Outranked);
        run.forced_goal.reset();
        return unchanged ? std::nullopt : std::optional(decision);
    }
    run.goal = decision.goal;
    run.steps = decision.steps;
    run.plan_only_facts = {};
    begin_step(run, 0, now);
    return decision;
}

std::vector<Alternative> alternatives(const GoapDomain& domain, const ReplanTrace& decision) {
    if (!decision.goal) return {};
    const std::span<const Cost> costs = decision.costs;
    const Literals wants = domain.goal(*decision.goal).wants;
    const FactSet start = planning_state(domain, decision.facts);
    const Literals unmet = wants.unmet_in(start);
    std::optional<FlagKey> first;
    (unmet.yes | unmet.no).for_each([&](FlagKey key) { first = first.value_or(key); });
    const Literals first_unmet = unmet & Literals{FactSet::of(*first), FactSet::of(*first)};

    std::vector<ActionKey> other_actions;
    std::vector<Cost> restricted_costs(costs.begin(), costs.end());
    for (std::size_t i = 0; i < domain.actions().size(); ++i) {
        if (!(domain.actions()[i].effects & first_unmet).any()) continue;
        restricted_costs[i] = ruled_out;
        if (std::ranges::count(decision.steps, static_cast<ActionKey>(i)) == 0)
            other_actions.push_back(static_cast<ActionKey>(i));
    }
    Planner planner;
    std::vector<Alternative> found;
    for (const ActionKey other_action : other_actions) {
        const auto i = static_cast<std::size_t>(other_action);
        Alternative& alternative = found.emplace_back(Alternative{other_action});
        if (costs[i] == ruled_out) continue;
        restricted_costs[i] = costs[i];
        const PlanResult result = planner.plan(
            {domain.actions(), start, wants, restricted_costs, domain.settings().budget});
        restricted_costs[i] = ruled_out;
        alternative = alternative_from(other_action, result);
    }
    return found;
}

std::optional<Alternative> cheapest_plan_with(const GoapDomain& domain, const ReplanTrace& decision,
                                              ActionKey action) {
    if (!decision.goal) return std::nullopt;
    Literals goal = domain.goal(*decision.goal).wants;
    Literals used = goal;
    for (const PlanAction& each : domain.actions()) used = used | each.preconditions | each.effects;
    std::optional<FactSet> marker;
    (~(used.yes | used.no)).for_each([&](FlagKey key) { marker = FactSet::of(key); });
    if (!marker) return std::nullopt;

    // The goal also asks for a marker fact, which only `action` gives.
    std::vector<PlanAction> actions(domain.actions().begin(), domain.actions().end());
    Literals& effects = actions[static_cast<std::size_t>(action)].effects;
    effects.yes = effects.yes | *marker;
    goal.yes = goal.yes | *marker;
    Planner planner;
    const FactSet start = planning_state(domain, decision.facts) & ~*marker;
    return alternative_from(
        action, planner.plan({actions, start, goal, decision.costs, domain.settings().budget}));
}

}  // namespace toroids::ai

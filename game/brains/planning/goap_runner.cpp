// Goal-oriented action planning (GOAP): plan execution, monitoring and replanning. The library
// (planning/processor.hpp) selects a goal and searches for the cheapest sequence of actions that
// meets it. This file supplies each action's current cost, binds each step to a target, runs the
// current step and reports its progress.
#include "brains/planning/decision_maker.hpp"

namespace toroids {
namespace {

const GoapDef& goap_def_of(const AgentContext& agent) {
    return *agent.brain.decision_maker_as<GoapDef>();
}

const ConfiguredAction& action_call_of(const AgentContext& agent, ai::ActionKey key) {
    return *goap_def_of(agent).action_def(key).behaviour.action_call;
}

// Returns the index of the first remaining step whose target is gone.
std::optional<std::size_t> first_step_with_lost_target(const AgentContext& agent,
                                                       const GoapState& goap_state) {
    const ai::PlanRun& run = goap_state.run;
    // Skip a step that has just succeeded, because it may have consumed its own target.
    const std::size_t first = run.step + (run.progress.status == ai::Status::Success ? 1U : 0U);
    for (std::size_t i = first; run.goal && i < run.steps.size(); ++i) {
        const Target& target = goap_state.record.targets[i];
        if (target != Target{} && !agent.believed_position(target)) return i;
    }
    return std::nullopt;
}

// An action's cost is its base cost, plus its estimated seconds from here. The library adds any
// failure penalty.
std::optional<GoapPlanRecord> replan(const ThinkContext& agent, GoapState& goap_state,
                                     ai::ReplanReason reason, ai::Planner& planner) {
    const GoapDef& goap = goap_def_of(agent);
    GoapPlanRecord record;
    SmallVector<ai::Cost, 32> costs;
    SmallVector<Target, 32> targets;
    for (std::size_t i = 0; i < goap.action_defs.size(); ++i) {
        const GoapActionDef& action_def = goap.action_defs[i];
        ActionExclusionReason exclusion = ActionExclusionReason::NoTarget;
        if (agent.now < goap_state.ready_at[i]) exclusion = ActionExclusionReason::OnCooldown;
        if (!action_def.when.holds(agent.mind.decision.facts))
            exclusion = ActionExclusionReason::ConditionFalse;
        const auto proposal =
            exclusion == ActionExclusionReason::NoTarget
                ? propose_action(agent, *action_def.behaviour.action_call, &exclusion)
                : std::nullopt;
        record.exclusions.push_back(proposal ? ActionExclusionReason::None : exclusion);
        costs.push_back(proposal ? goap.domain.actions()[i].cost + proposal->seconds
                                 : ai::ruled_out);
        targets.push_back(proposal ? proposal->target : Target{});
    }
    const auto decision = ai::decide(goap.domain, goap_state.run, reason, agent.mind.decision.facts,
                                     costs, planner, agent.now);
    if (!decision) return std::nullopt;
    record.decision = *decision;
    record.failure_cause = goap_state.failure_cause;
    for (const ai::FailedAction& ban : goap_state.run.failures.entries) {
        ActionExclusionReason& exclusion = record.exclusions[index_of(ban.action)];
        if (agent.now < ban.banned_until && exclusion == ActionExclusionReason::None)
            exclusion = ban.has_stalled ? ActionExclusionReason::JustStalled
                                        : ActionExclusionReason::JustFailed;
    }
    for (const ai::ActionKey step : decision->steps)
        record.targets.push_back(targets[index_of(step)]);
    return record;
}

void begin_step(const ThinkContext& agent, GoapState& goap_state, std::vector<MindEvent>& events) {
    const ai::ActionKey step = *goap_state.run.current();
    Target& target = goap_state.record.targets[goap_state.run.step];
    // The ship has moved since it planned, so another target may now be better.
    if (goap_state.run.step > 0) {
        if (const auto proposal = propose_action(agent, action_call_of(agent, step)))
            target = proposal->target;
    }
    goap_state.ready_at[index_of(step)] = agent.now + goap_def_of(agent).action_def(step).cooldown;
    goap_state.progress_point = agent.ship.body.at;
    goap_state.progress_count = 0;
    enter_action(agent, action_call_of(agent, step));
    events.emplace_back(mind_event::BehaviourStarted{index_of(step), target});
}

}  // namespace

void review_plan(const ThinkContext& agent, GoapState& goap_state, ai::Planner& planner,
                 std::vector<MindEvent>& events) {
    ai::PlanRun& run = goap_state.run;
    const auto previous = run.current();
    const std::size_t step = run.step;
    // Time spent making way for a large ally does not count towards a stall.
    if (agent.mind.decision.run.stack.size() > 1 && agent.lane()) run.progressed = agent.now;
    const auto lost_step = first_step_with_lost_target(agent, goap_state);
    const auto lost_target =
        lost_step
            ? std::optional(std::pair(run.steps[*lost_step], goap_state.record.targets[*lost_step]))
            : std::nullopt;

    const bool is_forced = std::exchange(agent.mutable_mind.overrides.forces_replan, false);
    auto reason = ai::review(goap_def_of(agent).domain, run, agent.mind.decision.facts, agent.now,
                             lost_step || is_forced);
    if (is_forced) reason = ai::ReplanReason::Overruled;
    const bool has_failed =
        reason == ai::ReplanReason::Failed || reason == ai::ReplanReason::Stalled;
    if (!has_failed && lost_target)
        run.failures.penalise(goap_def_of(agent).domain.settings().penalty, lost_target->first,
                              agent.now);
    if (lost_target && reason) events.emplace_back(mind_event::PlanTargetLost{lost_target->second});
    auto record = reason ? replan(agent, goap_state, *reason, planner) : std::nullopt;
    if (record) {
        record->lost_target = lost_target;
        events.emplace_back(goap_state.record = *record);
    }
    if (!record && run.step == step) return;
    if (previous) exit_action(agent, action_call_of(agent, *previous));
    if (run.current()) begin_step(agent, goap_state, events);
}

bool execute_plan(const ThinkContext& agent, GoapState& goap_state, Intent& intent) {
    ai::PlanRun& run = goap_state.run;
    const auto step = run.current();
    if (!step) return false;
    ai::Status status = update_action(agent, action_call_of(agent, *step),
                                      {goap_state.record.targets[run.step], run.began}, intent);
    StepFailureCause cause = StepFailureCause::Action;
    if (status == ai::Status::Running && !agent.is_mid_attack()) {
        const PlanStepEndConditions& ends = goap_def_of(agent).action_def(*step).end_conditions;
        status = ends.status(agent.mind.decision.facts, agent.now - run.began);
        cause = agent.now - run.began >= ends.limit ? StepFailureCause::TimeLimit
                                                    : StepFailureCause::WhileCondition;
    }
    // The run keeps the step's first result, so the cause must be the first too.
    if (run.progress.status == ai::Status::Running) goap_state.failure_cause = cause;
    // An action with no destination counts as making progress for as long as the ship moves.
    if (agent.space.distance(goap_state.progress_point, agent.ship.body.at) >
        2 * agent.self().radius) {
        goap_state.progress_point = agent.ship.body.at;
        ++goap_state.progress_count;
    }
    run.report({status, intent.to_go.value_or(-static_cast<float>(goap_state.progress_count)),
                intent.waiting, agent.is_mid_attack()},
               agent.now);
    return true;
}

}  // namespace toroids

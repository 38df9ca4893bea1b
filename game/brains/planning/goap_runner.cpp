// Goal-oriented action planning (GOAP): plan execution, monitoring and replanning. The library
// (planning/processor.hpp) selects a goal and searches for the cheapest sequence of actions that
// meets it. This file supplies each action's current cost, binds each step to a target, runs the
// current step and reports its progress.
#include "brains/planning/decision_maker.hpp"

namespace toroids {
namespace {

// An action that fails, stalls or loses its target costs more for a while, so that the ship tries
// something else. The penalties of repeated failures add up, to a limit.
constexpr Ticks wariness_lasts{10 * ticks_a_second};
constexpr Ticks most_wariness{40 * ticks_a_second};
// The extra cost for each second of the penalty that remains.
constexpr float wariness_cost = 0.4f;

const GoapDef& repertoire_of(const AgentContext& s) { return *s.brain.decider_as<GoapDef>(); }

const ActionCall& task_of(const AgentContext& s, ai::ActionKey key) {
    return *repertoire_of(s).operation(key).conduct.task;
}

// Returns the index of the first remaining step whose target is gone.
std::optional<std::size_t> step_without_target(const AgentContext& s, const GoapState& planning) {
    const ai::PlanRun& run = planning.run;
    // Skip a step that has just succeeded, because it may have consumed its own target.
    const std::size_t first = run.step + (run.headway.status == ai::Status::Success ? 1U : 0U);
    for (std::size_t i = first; run.goal && i < run.steps.size(); ++i) {
        const Target& target = planning.record.targets[i];
        if (target != Target{} && !s.where(target)) return i;
    }
    return std::nullopt;
}

// An action's cost is its base cost, plus its estimated seconds from here, plus any failure
// penalty.
std::optional<PlanRecord> replan(const ThinkContext& s, GoapState& planning,
                                 ai::ReplanReason prompt, ai::Planner& planner) {
    const GoapDef& repertoire = repertoire_of(s);
    PlanRecord record;
    std::array<Target, max_repertoire> targets;
    for (std::size_t i = 0; i < repertoire.operations.size(); ++i) {
        const GoapActionDef& operation = repertoire.operations[i];
        ExclusionReason bar = ExclusionReason::NoOffer;
        if (s.now < planning.ready.at(i)) bar = ExclusionReason::Cooling;
        if (!operation.when.holds(s.mind.decision.facts)) bar = ExclusionReason::Unfit;
        const auto offer =
            bar == ExclusionReason::NoOffer ? offer_of(s, *operation.conduct.task) : std::nullopt;
        record.bars.push_back(offer ? ExclusionReason::None : bar);
        const float wariness =
            wariness_cost * to_seconds(std::max(planning.wary_until.at(i) - s.now, Ticks{}));
        record.costs.push_back(offer ? repertoire.agenda.actions[i].cost + offer->seconds + wariness
                                     : ai::ruled_out);
        if (offer) targets.at(i) = offer->target;
    }
    const auto decision = ai::decide(repertoire.agenda, planning.run, prompt, s.mind.decision.facts,
                                     record.costs, planner, s.now);
    if (!decision) return std::nullopt;
    record.decision = *decision;
    for (const ai::ActionKey step : decision->steps)
        record.targets.push_back(targets.at(index_of(step)));
    return record;
}

// A stall usually means that the ship is wedged among rocks, which no plan can fix. So the ship
// briefly steers away from the nearest obstacles.
void back_out(const AgentContext& s, const ai::PlanDecision& decision, Intent& intent) {
    constexpr Ticks lasts{ticks_a_second * 3 / 4};
    if (decision.prompt != ai::ReplanReason::Stalled || s.now - decision.at >= lasts) return;
    const Mover self = s.self();
    Vec2 away;
    for (const Mover& solid : s.solids()) {
        const Vec2 out = s.torus.displacement(solid.at, self.at);
        if (length(out) < solid.radius + 3 * self.radius) away += unit(out);
    }
    if (away != Vec2{}) intent.steering = unit(away) * s.type.handling.motor.forward;
}

void begin_step(const ThinkContext& s, GoapState& planning, std::vector<MindEvent>& news) {
    const ai::ActionKey step = *planning.run.current();
    Target& target = planning.record.targets[planning.run.step];
    // The ship has moved since it planned, so another target may now be better.
    if (planning.run.step > 0) {
        if (const auto offer = offer_of(s, task_of(s, step))) target = offer->target;
    }
    planning.ready.at(index_of(step)) = s.now + repertoire_of(s).operation(step).cooldown;
    planning.milestone = s.ship.body.at;
    planning.milestones = 0;
    begin(s, task_of(s, step));
    news.emplace_back(mind_event::BehaviourStarted{index_of(step), target});
}

}  // namespace

void review_plan(const ThinkContext& s, GoapState& planning, ai::Planner& planner,
                 std::vector<MindEvent>& news) {
    ai::PlanRun& run = planning.run;
    const auto before = run.current();
    const std::uint8_t step = run.step;
    // Time spent making way for a large ally does not count towards a stall.
    if (s.mind.decision.run.stack.size() > 1 && s.lane()) run.progressed = s.now;
    const auto orphan = step_without_target(s, planning);
    const ai::ActionKey thwarted = orphan ? run.steps[*orphan] : ai::ActionKey{};

    const bool is_overruled = std::exchange(s.mutable_mind.overrides.rethinks, false);
    auto prompt = ai::review(repertoire_of(s).agenda, run, s.mind.decision.facts, s.now,
                             orphan || is_overruled);
    if (is_overruled) prompt = ai::ReplanReason::Overruled;
    const bool has_failed =
        prompt == ai::ReplanReason::Failed || prompt == ai::ReplanReason::Stalled;
    const auto grow_wary_of = [&](ai::ActionKey action) {
        Ticks& until = planning.wary_until.at(index_of(action));
        until = std::min(std::max(until, s.now) + wariness_lasts, s.now + most_wariness);
    };
    if (has_failed && before) grow_wary_of(*before);
    if (!has_failed && orphan) grow_wary_of(thwarted);
    if (orphan && prompt)
        news.emplace_back(mind_event::PlanTargetLost{planning.record.targets[*orphan]});
    const auto record = prompt ? replan(s, planning, *prompt, planner) : std::nullopt;
    if (record) news.emplace_back(planning.record = *record);
    if (!record && run.step == step) return;
    if (before) end(s, task_of(s, *before));
    if (run.current()) begin_step(s, planning, news);
}

bool follow_plan(const ThinkContext& s, GoapState& planning, Intent& intent) {
    ai::PlanRun& run = planning.run;
    const auto step = run.current();
    if (!step) return false;
    ai::Status status =
        perform(s, task_of(s, *step), {planning.record.targets[run.step], run.began}, intent);
    back_out(s, planning.record.decision, intent);
    if (status == ai::Status::Running && !s.is_mid_blow())
        status = repertoire_of(s).operation(*step).endings.status(s.mind.decision.facts,
                                                                  s.now - run.began);
    // An action with no destination counts as making progress for as long as the ship moves.
    if (s.torus.distance(planning.milestone, s.ship.body.at) > 2 * s.self().radius) {
        planning.milestone = s.ship.body.at;
        ++planning.milestones;
    }
    run.report({status, intent.to_go.value_or(-static_cast<float>(planning.milestones)),
                intent.waiting, s.is_mid_blow()},
               s.now);
    return true;
}

}  // namespace toroids

#include "brains/planning/decision_maker.hpp"

namespace toroids {
namespace {

// Connects the library's behaviour tree callbacks to this game's actions.
struct TreeHost {
    const ThinkContext& situation;
    const TreeDef& routine;
    ai::TreeRun& run;
    Intent& intent;

    const ActionCall& task(ai::BehaviourNodeKey branch) const {
        return *routine.conducts[index_of(branch)].task;
    }
    void start(ai::BehaviourNodeKey branch) const { begin(situation, task(branch)); }
    void stop(ai::BehaviourNodeKey branch) const { end(situation, task(branch)); }
    ai::Status tick(ai::BehaviourNodeKey branch) const {
        return perform(situation, task(branch), {.began = run.clock(branch)}, intent);
    }
};

bool tick_tree(const ThinkContext& s, ai::TreeRun& run, Intent& intent,
               std::vector<MindEvent>& news) {
    const TreeDef& routine = *s.brain.decider_as<TreeDef>();
    const ai::BehaviourNodeSet before = run.running;
    TreeHost host{s, routine, run, intent};
    const ai::Status status =
        ai::TreeTicker(routine.tree, run, s.mind.decision.facts, s.now, host).tick();
    for (std::size_t i = 0; run.running != before && i < routine.conducts.size(); ++i) {
        const auto branch = static_cast<ai::BehaviourNodeKey>(i);
        if (run.running.has(branch) && !before.has(branch))
            news.emplace_back(mind_event::BehaviourStarted{i});
    }
    return status != ai::Status::Failure;
}

const ActionCall& task_of(const AgentContext& s, ai::UtilityOptionKey option) {
    return *conduct_of(*s.brain.decider, index_of(option)).task;
}

void weigh(const ThinkContext& s, UtilityState& weighing, std::vector<MindEvent>& news) {
    // Do not switch options in the middle of a burst or a gadget's wind-up.
    if (s.is_mid_blow()) return;
    const auto before = weighing.choice.option;
    weighing.choice =
        ai::choose(s.brain.decider_as<UtilityDef>()->menu, s.mind.decision.facts, before);
    const auto option = weighing.choice.option;
    if (option == before) return;
    if (before) end(s, task_of(s, *before));
    if (!option) return;
    weighing.began = s.now;
    begin(s, task_of(s, *option));
    const auto offer = offer_of(s, task_of(s, *option));
    news.emplace_back(mind_event::BehaviourStarted{
        index_of(*option), offer ? offer->target : Target{}, weighing.choice.scores});
}

bool indulge(const ThinkContext& s, UtilityState& weighing, Intent& intent) {
    if (!weighing.choice.option) return false;
    const ai::Status status =
        perform(s, task_of(s, *weighing.choice.option), {.began = weighing.began}, intent);
    // An option runs for as long as it scores best. So an option that has succeeded restarts, after
    // a delay in which the ship can perceive the result.
    constexpr Ticks pause{24};
    if (status == ai::Status::Success && s.now - s.last_blow() >= pause) weighing.began = s.now;
    return status != ai::Status::Failure;
}

ActiveBehaviours decided_conducts(const BrainDef& brain, const Mind& mind) {
    ActiveBehaviours decided;
    const auto add = [&](auto key) {
        if (key) decided.push_back(&conduct_of(*brain.decider, index_of(*key)));
    };
    if (const auto* planning = std::get_if<GoapState>(&mind.decision.deliberation))
        add(planning->run.current());
    if (const auto* weighing = std::get_if<UtilityState>(&mind.decision.deliberation))
        add(weighing->choice.option);
    if (const auto* run = std::get_if<ai::TreeRun>(&mind.decision.deliberation)) {
        for (std::size_t i = 0; i < ai::max_branches; ++i) {
            const auto branch = static_cast<ai::BehaviourNodeKey>(i);
            if (run->running.has(branch)) add(&branch);
        }
    }
    return decided;
}

}  // namespace

void start_deliberating(const ThinkContext& s) {
    DecisionMakerState& state = s.mutable_mind.decision.deliberation;
    state = {};
    if (s.brain.decider_as<GoapDef>()) state = GoapState{.milestone = s.ship.body.at};
    if (s.brain.decider_as<TreeDef>()) state = ai::TreeRun{};
    if (s.brain.decider_as<UtilityDef>()) state = UtilityState{};
}

void stop_deliberating(const ThinkContext& s) {
    for (const BehaviourDef* conduct : decided_conducts(s.brain, s.mind)) {
        if (conduct->task) end(s, *conduct->task);
    }
    s.mutable_mind.decision.deliberation = {};
}

void deliberate(const ThinkContext& s, ai::Planner& planner, std::vector<MindEvent>& news) {
    if (auto* planning = std::get_if<GoapState>(&s.mutable_mind.decision.deliberation))
        review_plan(s, *planning, planner, news);
    if (auto* weighing = std::get_if<UtilityState>(&s.mutable_mind.decision.deliberation))
        weigh(s, *weighing, news);
}

bool carry_out(const ThinkContext& s, Intent& intent, std::vector<MindEvent>& news) {
    return std::visit(
        Overloaded{[](std::monostate) { return false; },
                   [&](GoapState& planning) { return follow_plan(s, planning, intent); },
                   [&](ai::TreeRun& run) { return tick_tree(s, run, intent, news); },
                   [&](UtilityState& weighing) { return indulge(s, weighing, intent); }},
        s.mutable_mind.decision.deliberation);
}

ActiveBehaviours active_conducts(const BrainDef& brain, const Mind& mind) {
    ActiveBehaviours active{&brain.behaviour(ai::StateId::Global)};
    for (const ai::StateId state : brain.machine->path(mind.decision.run.leaf())) {
        active.push_back(&brain.behaviour(state));
        if (active.back()->deliberates)
            std::ranges::copy(decided_conducts(brain, mind), std::back_inserter(active));
    }
    return active;
}

}  // namespace toroids

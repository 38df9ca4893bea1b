#include "brains/planning/decision_maker.hpp"

namespace toroids {
namespace {

// Connects the library's behaviour tree callbacks to this game's actions.
struct ShipBehaviourTreeHost {
    const ThinkContext& agent;
    const BehaviourTreeDef& tree_def;
    ai::TreeRun& run;
    Intent& intent;

    const ConfiguredAction& action_call_of(ai::BehaviourNodeKey node) const {
        return *tree_def.behaviours[index_of(node)].action_call;
    }
    void start(ai::BehaviourNodeKey node) const { enter_action(agent, action_call_of(node)); }
    void stop(ai::BehaviourNodeKey node) const { exit_action(agent, action_call_of(node)); }
    ai::Status tick(ai::BehaviourNodeKey node) const {
        return update_action(agent, action_call_of(node), {.started_at = run.clock(node)}, intent);
    }
};

RunningBehaviours running_nodes(const ai::TreeRun& run) {
    RunningBehaviours running;
    for (std::size_t i = 0; i < run.phases.size(); ++i) {
        if (run.is_running(static_cast<ai::BehaviourNodeKey>(i))) running.push_back(i);
    }
    return running;
}

bool tick_tree(const ThinkContext& agent, ai::TreeRun& run, Intent& intent,
               std::vector<MindEvent>& events) {
    const BehaviourTreeDef& tree_def = *agent.brain.decision_maker_as<BehaviourTreeDef>();
    const RunningBehaviours previous = running_nodes(run);
    ShipBehaviourTreeHost host{agent, tree_def, run, intent};
    const ai::Status status =
        ai::TreeTicker(tree_def.tree, run, agent.mind.decision.facts, agent.now, host).tick();
    for (const std::size_t node : running_nodes(run)) {
        if (!std::ranges::binary_search(previous, node))
            events.emplace_back(mind_event::BehaviourStarted{node});
    }
    return status != ai::Status::Failure;
}

const ConfiguredAction& action_call_of(const AgentContext& agent, ai::OptionKey option) {
    return *behaviour_at(*agent.brain.decision_maker, index_of(option)).action_call;
}

void choose_utility_option(const ThinkContext& agent, UtilityState& utility_state,
                           std::vector<MindEvent>& events) {
    // Do not switch options in the middle of a burst or a gadget's wind-up.
    if (agent.is_mid_attack()) return;
    const auto previous = utility_state.choice.option;
    ai::choose(agent.brain.decision_maker_as<UtilityDef>()->selector, utility_state.choice,
               agent.mind.decision.facts);
    const auto option = utility_state.choice.option;
    if (option == previous) return;
    if (previous) exit_action(agent, action_call_of(agent, *previous));
    if (!option) return;
    utility_state.started_at = agent.now;
    enter_action(agent, action_call_of(agent, *option));
    const auto proposal = propose_action(agent, action_call_of(agent, *option));
    events.emplace_back(mind_event::BehaviourStarted{
        index_of(*option), proposal ? proposal->target : Target{}, utility_state.choice.scores});
}

bool execute_utility_option(const ThinkContext& agent, UtilityState& utility_state,
                            Intent& intent) {
    if (!utility_state.choice.option) return false;
    const ai::Status status =
        update_action(agent, action_call_of(agent, *utility_state.choice.option),
                      {.started_at = utility_state.started_at}, intent);
    // An option runs for as long as it scores best. So an option that has succeeded restarts, after
    // a delay in which the ship can perceive the result.
    constexpr Ticks restart_delay{24};
    if (status == ai::Status::Success && agent.now - agent.last_attack_time() >= restart_delay)
        utility_state.started_at = agent.now;
    return status != ai::Status::Failure;
}

}  // namespace

void start_decision_maker(const ThinkContext& agent) {
    DecisionMakerState& state = agent.mutable_mind.decision.decision_maker;
    state = {};
    if (const auto* goap = agent.brain.decision_maker_as<GoapDef>())
        state = GoapState{.ready_at = {goap->action_defs.size(), Ticks{}},
                          .progress_point = agent.ship.body.at};
    if (agent.brain.decision_maker_as<BehaviourTreeDef>()) state = ai::TreeRun{};
    if (agent.brain.decision_maker_as<UtilityDef>()) state = UtilityState{};
}

void stop_decision_maker(const ThinkContext& agent) {
    for (const std::size_t index : running_behaviours(agent.mind)) {
        const BehaviourDef& behaviour = behaviour_at(*agent.brain.decision_maker, index);
        if (behaviour.action_call) exit_action(agent, *behaviour.action_call);
    }
    agent.mutable_mind.decision.decision_maker = {};
}

void update_decision_maker(const ThinkContext& agent, ai::Planner& planner,
                           std::vector<MindEvent>& events) {
    if (auto* goap_state = std::get_if<GoapState>(&agent.mutable_mind.decision.decision_maker))
        review_plan(agent, *goap_state, planner, events);
    if (auto* utility_state =
            std::get_if<UtilityState>(&agent.mutable_mind.decision.decision_maker))
        choose_utility_option(agent, *utility_state, events);
    update_shown_intent(agent.brain, agent.mutable_mind, agent.now);
}

bool execute_decision(const ThinkContext& agent, Intent& intent, std::vector<MindEvent>& events) {
    return std::visit(
        Overloaded{[](std::monostate) { return false; },
                   [&](GoapState& goap_state) { return execute_plan(agent, goap_state, intent); },
                   [&](ai::TreeRun& run) { return tick_tree(agent, run, intent, events); },
                   [&](UtilityState& utility_state) {
                       return execute_utility_option(agent, utility_state, intent);
                   }},
        agent.mutable_mind.decision.decision_maker);
}

RunningBehaviours running_behaviours(const Mind& mind) {
    RunningBehaviours running;
    const auto add = [&](auto key) {
        if (key) running.push_back(index_of(*key));
    };
    if (const auto* goap_state = std::get_if<GoapState>(&mind.decision.decision_maker))
        add(goap_state->run.current());
    if (const auto* utility_state = std::get_if<UtilityState>(&mind.decision.decision_maker))
        add(utility_state->choice.option);
    if (const auto* run = std::get_if<ai::TreeRun>(&mind.decision.decision_maker))
        running = running_nodes(*run);
    return running;
}

ActiveBehaviours active_behaviours(const BrainDef& brain, const Mind& mind) {
    ActiveBehaviours active{&brain.behaviour(ai::StateId::Global)};
    for (const ai::StateId state : brain.machine->path(mind.decision.run.leaf())) {
        active.push_back(&brain.behaviour(state));
        if (!active.back()->deliberates) continue;
        for (const std::size_t index : running_behaviours(mind))
            active.push_back(&behaviour_at(*brain.decision_maker, index));
    }
    return active;
}

}  // namespace toroids

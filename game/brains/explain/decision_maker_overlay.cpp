// The debug overlay for a GOAP plan, a behaviour tree or a utility selector.
#include <fmt/format.h>

#include "brains/actions/tactical_positions.hpp"
#include "brains/explain/mind_overlay.hpp"
#include "brains/explain/trace_text.hpp"

namespace toroids {
namespace {

using ai::Tone;

// The label shows only this many rejected plans. The event log lists them all.
constexpr std::size_t max_rejected_plans_shown = 2;

void show_plan_label(const AgentContext& agent, const std::string& text) {
    agent.debug.label(layers::plans, Tone::Strong, agent.ship.body.at, agent.self().radius + 10,
                      text);
}

// Draws a line through the targets of the plan's remaining steps.
void show_step_targets(const AgentContext& agent, const GoapState& goap_state) {
    Point from = agent.ship.body.at;
    for (std::size_t i = goap_state.run.step; i < goap_state.run.steps.size(); ++i) {
        const auto target = agent.believed_position(goap_state.record.targets[i]);
        if (!target || target->at == from) continue;
        const Tone tone = i == goap_state.run.step ? Tone::Strong : Tone::Normal;
        agent.debug.dashes(layers::plans, tone, from, agent.space.displacement(from, target->at));
        agent.debug.circle(layers::plans, tone, target->at, target->radius + 14);
        from = target->at;
    }
}

// Draws the hill climb for a firing position, for as long as its result is cached.
void show_hill_climb(const AgentContext& agent) {
    const auto& [position, computed_at] = agent.mind.action_states.get<FiringPositionCache>();
    if (!computed_at || agent.now - *computed_at >= firing_position_lifetime) return;
    for (const Point at : position.tried) agent.debug.cross(layers::plans, Tone::Faint, at, 4);
    Point from = position.improvements.front();
    for (const Point to : position.improvements) {
        if (to != from)
            agent.debug.line(layers::plans, Tone::Faint, from, agent.space.displacement(from, to));
        from = to;
    }
    agent.debug.label(
        layers::plans, position.best ? Tone::Faint : Tone::Alarm, from, 0,
        fmt::format("{} of {} places, kept {:.1f} s more",
                    position.best ? "best" : "no shot from the best", position.tried.size(),
                    to_seconds(*computed_at + firing_position_lifetime - agent.now)));
}

std::string target_suffix(const Target& target) {
    return std::visit(
        Overloaded{[](std::monostate) { return ""; }, [](Point) { return " (a place)"; },
                   [](RockId) { return " (rock)"; }, [](ShipId) { return " (ally)"; },
                   [](PickupId) { return " (pickup)"; }},
        target);
}

void show_decision_state(const AgentContext& agent, const GoapState& goap_state,
                         OverlayDetail detail) {
    const GoapDef& goap = *agent.brain.decision_maker_as<GoapDef>();
    const ai::PlanRun& run = goap_state.run;
    const ai::ReplanTrace& decision = goap_state.record.decision;
    if (!run.goal) {
        show_plan_label(agent, "no plan");
        return;
    }
    show_step_targets(agent, goap_state);
    if (detail == OverlayDetail::All) show_hill_climb(agent);
    std::string text =
        fmt::format("{}, cost {:.1f}", goap.domain.goal(*run.goal).name, decision.cost);
    for (std::size_t i = 0; i < run.steps.size(); ++i) {
        if (i != run.step && detail != OverlayDetail::All) continue;
        text += fmt::format("\n{} {} {}{}", i == run.step ? ">" : "", i + 1,
                            goap.domain.action(run.steps[i]).name,
                            i == run.step ? target_suffix(goap_state.record.targets[i]) : "");
    }
    if (detail == OverlayDetail::All) {
        // Only goals that outrank the chosen one need explaining. Prefer one that was wanted.
        std::vector<RejectedPlanReason> goals = rejected_goals(goap, decision);
        goals.resize(index_of(*run.goal));
        std::ranges::stable_partition(goals, [](const RejectedPlanReason& goal) {
            return !goal.why.starts_with("unwanted");
        });
        text += describe(goals, 1) +
                describe(rejected_plans(goap, goap_state.record), max_rejected_plans_shown);
    }
    show_plan_label(agent, text);
}

// Lists the running nodes, each indented under its parent.
std::string describe_running_nodes(const ai::BehaviourTree& tree, const ai::TreeRun& run,
                                   ai::BehaviourNodeKey key, std::size_t depth) {
    static constexpr std::array kinds{"", "", " (selector)", " (sequence)", " (parallel)"};
    const ai::BehaviourNode& node = tree.node(key);
    std::string text = std::string(2 * depth, ' ') + (node.children.empty() ? "> " : "") +
                       node.name + kinds.at(index_of(node.kind));
    for (const ai::BehaviourNodeKey child : node.children) {
        if (run.is_running(child))
            text += "\n" + describe_running_nodes(tree, run, child, depth + 1);
    }
    return text;
}

void show_decision_state(const AgentContext& agent, const ai::TreeRun& run,
                         OverlayDetail /*detail*/) {
    show_plan_label(
        agent, describe_running_nodes(agent.brain.decision_maker_as<BehaviourTreeDef>()->tree, run,
                                      ai::BehaviourNodeKey::Root, 0));
}

void show_decision_state(const AgentContext& agent, const UtilityState& utility_state,
                         OverlayDetail /*detail*/) {
    const auto options = agent.brain.decision_maker_as<UtilityDef>()->selector.options();
    const ai::Choice& choice = utility_state.choice;
    std::string text =
        choice.option ? options[index_of(*choice.option)].name : "nothing worth doing";
    const std::string momentum =
        fmt::format("\nto change, another must win by {:.0f}%",
                    100 * agent.brain.decision_maker_as<UtilityDef>()->selector.momentum());
    for (std::size_t i = 0; i < choice.scores.size(); ++i) {
        constexpr float bar_length = 20;
        text += fmt::format(
            "\n{} {:.2f} {} {}", choice.option == static_cast<ai::OptionKey>(i) ? ">" : "",
            choice.scores[i], options[i].name,
            std::string(static_cast<std::size_t>(bar_length * choice.scores[i]), '|'));
    }
    show_plan_label(agent, text + momentum);
}

void show_decision_state(const AgentContext& /*agent*/, std::monostate /*nothing*/,
                         OverlayDetail /*detail*/) {}

}  // namespace

std::string describe(std::span<const RejectedPlanReason> rejected, std::size_t max_count) {
    std::string text;
    for (const auto& [name, why] : rejected.first(std::min(max_count, rejected.size())))
        text += fmt::format("\nx {}: {}", name, why);
    return text;
}

void show_decision_maker(const AgentContext& agent, OverlayDetail detail) {
    if (!agent.debug.wants(layers::plans)) return;
    std::visit([&](const auto& state) { show_decision_state(agent, state, detail); },
               agent.mind.decision.decision_maker);
}

}  // namespace toroids

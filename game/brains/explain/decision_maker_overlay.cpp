// The debug overlay for a GOAP plan, a behaviour tree or a utility selector.
#include <fmt/format.h>

#include "brains/actions/tactical_positions.hpp"
#include "brains/explain/mind_overlay.hpp"
#include "brains/explain/trace_text.hpp"

namespace toroids {
namespace {

using ai::Layer;
using ai::Tone;

// The label shows only this many rejected plans. The event log lists them all.
constexpr std::size_t most_plans_passed_over = 2;

void label(const AgentContext& s, const std::string& text) {
    s.debug.label(Layer::Plans, Tone::Strong, s.ship.body.at, s.self().radius + 10, text);
}

// Draws a line through the targets of the plan's remaining steps.
void show_targets(const AgentContext& s, const GoapState& planning) {
    Point from = s.ship.body.at;
    for (std::size_t i = planning.run.step; i < planning.run.steps.size(); ++i) {
        const auto target = s.where(planning.record.targets[i]);
        if (!target || target->at == from) continue;
        const Tone tone = i == planning.run.step ? Tone::Strong : Tone::Normal;
        s.debug.dashes(Layer::Plans, tone, from, s.torus.displacement(from, target->at));
        s.debug.circle(Layer::Plans, tone, target->at, target->radius + 14);
        from = target->at;
    }
}

// Draws the hill climb for a firing position, for as long as its result is cached.
void show_climb(const AgentContext& s) {
    const auto& [perch, polled] = s.mind.action_states.get<FiringPositionCache>();
    if (!polled || s.now - *polled >= FiringPosition::kept) return;
    for (const Point at : perch.tried) s.debug.cross(Layer::Plans, Tone::Faint, at, 4);
    Point from = perch.ascent.front();
    for (const Point to : perch.ascent) {
        if (to != from)
            s.debug.line(Layer::Plans, Tone::Faint, from, s.torus.displacement(from, to));
        from = to;
    }
    s.debug.label(Layer::Plans, perch.best ? Tone::Faint : Tone::Alarm, from, 0,
                  fmt::format("{} of {} places, kept {:.1f} s more",
                              perch.best ? "best" : "no shot from the best", perch.tried.size(),
                              to_seconds(*polled + FiringPosition::kept - s.now)));
}

std::string name_of_target(const Target& target) {
    return std::visit(
        Overloaded{[](std::monostate) { return ""; }, [](Point) { return " (a place)"; },
                   [](RockId) { return " (rock)"; }, [](ShipId) { return " (ally)"; },
                   [](PickupId) { return " (pickup)"; }},
        target);
}

void show(const AgentContext& s, const GoapState& planning, OverlayDetail detail) {
    const GoapDef& repertoire = *s.brain.decider_as<GoapDef>();
    const ai::PlanRun& run = planning.run;
    const ai::PlanDecision& decision = planning.record.decision;
    if (!run.goal) {
        label(s, "no plan");
        return;
    }
    show_targets(s, planning);
    if (detail == OverlayDetail::All) show_climb(s);
    std::string text =
        fmt::format("{}, cost {:.1f}", repertoire.agenda.goal(*run.goal).name, decision.cost);
    for (std::size_t i = 0; i < run.steps.size(); ++i) {
        if (i != run.step && detail != OverlayDetail::All) continue;
        text += fmt::format("\n{} {} {}{}", i == run.step ? ">" : "", i + 1,
                            repertoire.agenda.action(run.steps[i]).name,
                            i == run.step ? name_of_target(planning.record.targets[i]) : "");
    }
    if (detail == OverlayDetail::All) {
        // Only goals that outrank the chosen one need explaining. Prefer one that was wanted.
        std::vector<RejectedChoice> goals = goals_passed_over(repertoire, decision);
        goals.resize(index_of(*run.goal));
        std::ranges::stable_partition(
            goals, [](const RejectedChoice& goal) { return !goal.why.starts_with("unwanted"); });
        text += account_of(goals, 1) +
                account_of(plans_passed_over(repertoire, planning.record), most_plans_passed_over);
    }
    label(s, text);
}

// Lists the running nodes, each indented under its parent.
std::string path_from(const ai::BehaviourTree& tree, const ai::TreeRun& run,
                      ai::BehaviourNodeKey key, std::size_t depth) {
    static constexpr std::array kinds{"", "", " (selector)", " (sequence)", " (parallel)"};
    const ai::BehaviourNode& branch = tree.branch(key);
    std::string text = std::string(2 * depth, ' ') + (branch.children.empty() ? "> " : "") +
                       branch.name + kinds.at(index_of(branch.kind));
    for (const ai::BehaviourNodeKey child : branch.children) {
        if (run.running.has(child)) text += "\n" + path_from(tree, run, child, depth + 1);
    }
    return text;
}

void show(const AgentContext& s, const ai::TreeRun& run, OverlayDetail /*detail*/) {
    label(s, path_from(s.brain.decider_as<TreeDef>()->tree, run, ai::BehaviourNodeKey::Root, 0));
}

void show(const AgentContext& s, const UtilityState& weighing, OverlayDetail /*detail*/) {
    const auto& options = s.brain.decider_as<UtilityDef>()->menu.options;
    const ai::UtilityChoice& choice = weighing.choice;
    std::string text =
        choice.option ? options[index_of(*choice.option)].name : "nothing worth doing";
    const std::string momentum = fmt::format("\nto change, another must win by {:.0f}%",
                                             100 * s.brain.decider_as<UtilityDef>()->menu.momentum);
    for (std::size_t i = 0; i < choice.scores.size(); ++i) {
        constexpr float bar = 20;
        text += fmt::format("\n{} {:.2f} {} {}",
                            choice.option == static_cast<ai::UtilityOptionKey>(i) ? ">" : "",
                            choice.scores[i], options[i].name,
                            std::string(static_cast<std::size_t>(bar * choice.scores[i]), '|'));
    }
    label(s, text + momentum);
}

void show(const AgentContext& /*agent*/, std::monostate /*nothing*/, OverlayDetail /*detail*/) {}

}  // namespace

std::string account_of(std::span<const RejectedChoice> passed, std::size_t most) {
    std::string text;
    for (const auto& [name, why] : passed.first(std::min(most, passed.size())))
        text += fmt::format("\nx {}: {}", name, why);
    return text;
}

void show_deliberation(const AgentContext& situation, OverlayDetail detail) {
    if (!situation.debug.wants(Layer::Plans)) return;
    std::visit([&](const auto& progress) { show(situation, progress, detail); },
               situation.mind.decision.deliberation);
}

}  // namespace toroids

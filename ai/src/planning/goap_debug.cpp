#include "toroids/ai/planning/goap_debug.hpp"

#include <cstddef>
#include <optional>
#include <string_view>
#include <vector>

#include "../debug/dot_writer.hpp"
#include "toroids/ai/core/text.hpp"
#include "toroids/ai/knowledge/literals.hpp"

namespace toroids::ai {
namespace {

// The start, a step or the goal.
struct GoapGraphNode {
    std::string label;
    Literals needs;
    Literals gives;
};

GoapGraphNode goap_step_node(const PlanAction& action, std::size_t step, const Schema& schema) {
    return {std::to_string(step + 1) + ". " + action.name +
                "\neffects: " + describe(action.effects, schema),
            action.preconditions, action.effects};
}

// `nodes` is the start, the steps and then the goal. `current` is an index into it.
std::string goap_plan_graph(std::span<const GoapGraphNode> nodes,
                            std::optional<std::size_t> current, const Schema& schema) {
    DotWriter dot;
    for (std::size_t i = 0; i < nodes.size(); ++i) {
        const bool is_step = i > 0 && i + 1 < nodes.size();
        std::string_view colour;
        if (is_step && current && i <= *current)
            colour = i == *current ? dot_active_colour : dot_inactive_colour;
        dot.node(i, nodes[i].label,
                 {{"shape", is_step ? "" : "ellipse"},
                  {"style", is_step ? "filled,rounded" : ""},
                  {"fillcolor", colour}});
        if (i > 0) dot.edge(i - 1, i, {{"penwidth", "2.5"}, {"weight", "100"}});

        Literals unlinked = nodes[i].needs;
        for (std::size_t source = i; source-- > 0;) {
            const Literals given = source > 0 ? unlinked & nodes[source].gives : unlinked;
            if (!given.any()) continue;
            dot.edge(source, i, {{"label", ' ' + describe(given, schema)}, {"style", "dashed"}});
            unlinked = unlinked.without(given);
        }
    }
    return dot.finish();
}

// Why a goal is on cooldown at `at`. Null if it is not.
const char* goal_cooldown_text(const PlanRun& run, std::size_t goal, Ticks at) {
    if (goal >= run.cooldowns.size() || at >= run.cooldowns[goal].until) return nullptr;
    const Verdict::Kind cause = run.cooldowns[goal].cause;
    if (cause == Verdict::Kind::Met) return "resting";
    return cause == Verdict::Kind::NoPlan ? "no plan" : "no plan within the budget";
}

// Returns "idle", and a line for each goal with `reason(index)`.
std::string idle_goap_text(const GoapDomain& domain, const auto& reason) {
    std::string text = "idle";
    for (std::size_t i = 0; i < domain.goals().size(); ++i)
        text.append("\n").append(domain.goals()[i].name).append(": ").append(reason(i));
    return text;
}

// A run alone shows only the cooldowns that were in force at its last decision.
std::string idle_goap_text(const GoapDomain& domain, const PlanRun& run) {
    return idle_goap_text(domain, [&](std::size_t i) -> std::string {
        const char* cooldown = run.decided ? goal_cooldown_text(run, i, *run.decided) : nullptr;
        return cooldown ? std::string(cooldown) + " when last considered"
                        : "met, not wanted or not yet tried";
    });
}

std::string idle_goap_text(const GoapDomain& domain, const PlanRun& run, const Blackboard& facts,
                           Ticks now) {
    return idle_goap_text(domain, [&](std::size_t i) -> std::string {
        const Goal& goal = domain.goals()[i];
        if (goal.wants.hold_in(facts.flags & ~domain.imagined())) return "met";
        if (!goal.when.holds(facts))
            return "not wanted, as " + goal.when.evidence(facts, domain.schema());
        const char* cooldown = goal_cooldown_text(run, i, now);
        return cooldown ? cooldown : "waiting for the next decision";
    });
}

std::string idle_goap_graph(const std::string& text) {
    DotWriter dot;
    dot.node(0, text, {{"shape", "plaintext"}});
    return dot.finish();
}

}  // namespace

void draw_plan(const GoapDomain& domain, const PlanRun& run, DebugSink debug, Point at,
               float radius) {
    if (!debug.wants(Layer::Planning)) return;
    if (!run.goal) {
        debug.label(Layer::Planning, Tone::Faint, at, radius, idle_goap_text(domain, run));
        return;
    }
    std::string text = domain.goal(*run.goal).name;
    for (std::size_t i = 0; i < run.steps.size(); ++i)
        text.append(i == run.step ? "\n> " : "\n  ").append(domain.action(run.steps[i]).name);
    debug.label(Layer::Planning, Tone::Normal, at, radius, text);
}

void draw_plan(const GoapDomain& domain, const PlanRun& run, const Blackboard& facts, Ticks now,
               DebugSink debug, Point at, float radius) {
    if (run.goal) {
        draw_plan(domain, run, debug, at, radius);
    } else if (debug.wants(Layer::Planning)) {
        debug.label(Layer::Planning, Tone::Faint, at, radius,
                    idle_goap_text(domain, run, facts, now));
    }
}

std::string to_dot(const GoapDomain& domain, const PlanRun& run) {
    if (!run.goal) return idle_goap_graph(idle_goap_text(domain, run));
    std::vector<GoapGraphNode> nodes{{"start"}};
    for (std::size_t i = 0; i < run.steps.size(); ++i)
        nodes.push_back(goap_step_node(domain.action(run.steps[i]), i, domain.schema()));
    const Goal& goal = domain.goal(*run.goal);
    nodes.push_back({"goal: " + goal.name, goal.wants});
    return goap_plan_graph(nodes, run.step + 1, domain.schema());
}

std::string to_dot(const GoapDomain& domain, const PlanRun& run, const Blackboard& facts,
                   Ticks now) {
    return run.goal ? to_dot(domain, run)
                    : idle_goap_graph(idle_goap_text(domain, run, facts, now));
}

std::string to_dot(const PlanProblem& problem, std::span<const ActionKey> steps,
                   const Schema& schema) {
    std::vector<GoapGraphNode> nodes{{"start"}};
    for (std::size_t i = 0; i < steps.size(); ++i) {
        const auto action = static_cast<std::size_t>(steps[i]);
        nodes.push_back(goap_step_node(problem.actions[action], i, schema));
        nodes.back().label += "\ncost " + number_text(problem.cost_of(action));
    }
    nodes.push_back({"goal", problem.goal});
    return goap_plan_graph(nodes, std::nullopt, schema);
}

}  // namespace toroids::ai

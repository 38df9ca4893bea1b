#include "content/brains/goap_def.hpp"

#include <fmt/format.h>

#include "content/assets.hpp"
#include "content/brains/logic_readers.hpp"
#include "toroids/ai/knowledge/literals.hpp"

namespace toroids {
namespace {

constexpr std::size_t max_goap_actions = 256;
constexpr std::size_t max_goap_goals = 100;
constexpr FloatRange cost_range{0, 1e9f};

// A GoapDef while it is being read.
struct GoapDraft {
    PlanningFacts planning_facts;
    std::vector<ai::PlanAction> actions;
    std::vector<GoapActionDef> action_defs;
    std::vector<ai::Goal> goals;
    // An action that fails, stalls or loses its target costs 4 more, which fades over 10 s.
    ai::GoapSettings settings{.max_bans = 4,
                              .penalty = {.duration = {10 * ticks_per_second},
                                          .max_duration = {40 * ticks_per_second},
                                          .cost = 0.4f,
                                          .interval = {ticks_per_second}}};

    GoapDef finish(const TomlNode& file) const {
        try {
            return {planning_facts,
                    {planning_facts.schema, actions, goals, planning_facts.imagined, settings},
                    action_defs};
        } catch (const std::invalid_argument& error) {
            file.fail(error.what());
        }
    }
};

ai::Cost read_cost(const TomlNode& node) {
    node.number(cost_range);
    return node.value;
}

ai::PlanAction read_plan_action(TableReader& table, const GoapDraft& goap) {
    const ai::Schema& facts = goap.planning_facts.schema;
    ai::PlanAction action{.name = read_unique_name(table, names_of(goap.actions)),
                          .preconditions = read_literals(table, "needs", facts),
                          .effects = read_literals(table, "gives", facts)};
    if (const TomlNode* cost = table.find("cost")) action.cost = read_cost(*cost);
    return action;
}

void read_actions(TableReader& file, const Assets& assets, const BrainVocabulary& vocabulary,
                  GoapDraft& goap) {
    const ai::Schema& facts = goap.planning_facts.schema;
    file.for_each_table("action", max_goap_actions, [&](TableReader& table) {
        goap.actions.push_back(read_plan_action(table, goap));
        table.get("does");
        GoapActionDef action_def{.behaviour = read_behaviour_def(table, assets, vocabulary, "does"),
                                 .end_conditions = read_end_conditions(table, facts)};
        // Several actions may share one built-in action, so an action's own name says more.
        if (!action_def.behaviour.intent.is_authored)
            action_def.behaviour.intent.text = name_as_activity(goap.actions.back().name);
        read_condition(table, "when", facts, action_def.when);
        table.read("cooldown", action_def.cooldown, {0, 3600});
        goap.action_defs.push_back(action_def);
    });
}

// Reads `[planner]`. `actions` lists shared actions by name, and `costs` overrides action costs.
void read_planner(TableReader& table, const GoapDef& shared, GoapDraft& own) {
    for (const TomlNode& name : table.get("actions").list(max_goap_actions)) {
        if (ai::find_name(names_of(own.actions), name.text()))
            name.fail("this brain has '" + name.text() +
                      "' already, from this list or its own [[action]]; take this one out");
        const std::size_t index = name.choice("action", names_of(shared.domain.actions()));
        own.actions.push_back(shared.domain.actions()[index]);
        own.action_defs.push_back(shared.action_defs[index]);
    }
    if (own.actions.size() > max_goap_actions)
        table.node().fail(fmt::format("too many actions; the limit is {}", max_goap_actions));
    table.section("costs", [&](TableReader& costs_table) {
        for (ai::PlanAction& action : own.actions) {
            if (const TomlNode* cost = costs_table.find(action.name))
                action.cost = read_cost(*cost);
        }
    });
    table.read("patience", own.settings.stall_timeout, {0.5f, 60});
    if (const TomlNode* budget = table.find("budget"))
        own.settings.budget = static_cast<std::uint32_t>(budget->integer({1, 100000}));
}

ai::Goal read_goal(TableReader& table, const GoapDraft& goap) {
    const ai::Schema& facts = goap.planning_facts.schema;
    ai::Goal goal{.name = read_unique_name(table, names_of(goap.goals)),
                  .wants = read_literals(table, "wants", facts)};
    read_condition(table, "when", facts, goal.when);
    table.read("rest", goal.rest, {0, 3600});

    ai::Literals unreachable_facts = goal.wants;
    for (const ai::PlanAction& action : goap.actions)
        unreachable_facts = unreachable_facts.without(action.effects);
    if (!goal.wants.any()) table.get("wants").fail("this goal wants nothing; add a fact");
    // A sensed fact may become true by itself, but an `imagined` (plan-only) fact needs an action.
    // So if an action achieves part of the goal, only the remaining plan-only facts are an error.
    if (unreachable_facts != goal.wants)
        unreachable_facts = {unreachable_facts.yes & goap.planning_facts.imagined, {}};
    if (unreachable_facts.any())
        table.get("wants").fail("none of this brain's actions gives " +
                                describe(unreachable_facts, facts) + "; add one to [planner]");
    return goal;
}

}  // namespace

GoapDef read_shared_actions(const TomlNode& root, const Assets& assets,
                            const BrainVocabulary& vocabulary) {
    GoapDraft shared{.planning_facts = {vocabulary.facts}};
    TableReader::open_file(root, [&](TableReader& file) {
        read_planning_facts(file, shared.planning_facts);
        read_actions(file, assets, vocabulary, shared);
    });
    return shared.finish(root);
}

GoapDef read_goap_def(TableReader& file, const Assets& assets, const BrainVocabulary& vocabulary) {
    GoapDraft own{.planning_facts = assets.actions->planning_facts};
    read_planning_facts(file, own.planning_facts);
    read_actions(file, assets, vocabulary, own);
    TableReader::open(file.get("planner"),
                      [&](TableReader& t) { read_planner(t, *assets.actions, own); });
    file.for_each_table("goal", max_goap_goals,
                        [&](TableReader& table) { own.goals.push_back(read_goal(table, own)); });
    if (own.goals.empty()) file.get("planner").fail("there is no [[goal]] to plan for; add one");
    return own.finish(file.node());
}

GoapDef read_domain(const TomlNode& root, const Assets& assets, const BrainVocabulary& vocabulary) {
    const TomlNode* own = root.peek("brain");  // only a ship's file has this key
    if (own != nullptr || root.peek("planner") != nullptr || root.peek("extends") != nullptr ||
        root.peek("state") != nullptr) {
        const BrainDef brain = own != nullptr && own->kind != TomlNode::Kind::Table
                                   ? assets.brains[assets.brains.resolve(*own, "brain")]
                                   : read_brain(own != nullptr ? *own : root, assets, vocabulary);
        if (const auto* goap = brain.decision_maker_as<GoapDef>()) return *goap;
        root.fail("this brain does not plan; give a file with [[action]] or [planner]");
    }
    if (root.peek("imagined") || root.peek("facts"))
        return read_shared_actions(root, assets, vocabulary);
    GoapDraft bare;
    TableReader::open_file(root, [&](TableReader& file) {
        file.get("action");
        file.for_each_table("action", max_goap_actions, [&](TableReader& table) {
            for (const char* key : {"needs", "gives"})
                declare_literals(table, key, bare.planning_facts.schema);
            bare.actions.push_back(read_plan_action(table, bare));
        });
    });
    return bare.finish(root);
}

}  // namespace toroids

#include "content/brains/goap_def.hpp"

#include <fmt/format.h>

#include "content/assets.hpp"
#include "content/brains/logic_readers.hpp"
#include "toroids/ai/knowledge/literals.hpp"

namespace toroids {
namespace {

constexpr FloatRange cost_range{0, 1e9f};

ai::Cost read_cost(const TomlNode& node) {
    node.number(cost_range);
    return node.value;
}

ai::PlanAction read_plan_action(TableReader& table, const GoapDef& goap) {
    const ai::Schema& facts = goap.planning_facts.schema;
    ai::PlanAction action{.name = read_unique_name(table, names_of(goap.domain.actions)),
                          .preconditions = read_literals(table, "needs", facts),
                          .effects = read_literals(table, "gives", facts)};
    if (const TomlNode* cost = table.find("cost")) action.cost = read_cost(*cost);
    return action;
}

void read_actions(TableReader& file, const Assets& assets, const BrainVocabulary& vocabulary,
                  GoapDef& goap) {
    const ai::Schema& facts = goap.planning_facts.schema;
    file.for_each_table("action", ai::max_plan_actions, [&](TableReader& table) {
        goap.domain.actions.push_back(read_plan_action(table, goap));
        table.get("does");
        GoapActionDef action_def{.behaviour = read_behaviour_def(table, assets, vocabulary, "does"),
                                 .end_conditions = read_end_conditions(table, facts)};
        // Several actions may share one built-in action, so an action's own name says more.
        if (!action_def.behaviour.intent.is_authored)
            action_def.behaviour.intent.text = name_as_activity(goap.domain.actions.back().name);
        read_condition(table, "when", facts, action_def.when);
        table.read("cooldown", action_def.cooldown, {0, 3600});
        goap.action_defs.push_back(action_def);
    });
}

// Reads `[planner]`. `actions` lists shared actions by name, and `costs` overrides action costs.
void read_planner(TableReader& table, const GoapDef& shared, GoapDef& own) {
    ai::GoapDomain& domain = own.domain;
    for (const TomlNode& name : table.get("actions").list(max_brain_actions)) {
        if (ai::find_name(names_of(domain.actions), name.text()))
            name.fail("this brain has '" + name.text() +
                      "' already, from this list or its own [[action]]; take this one out");
        const std::size_t index = name.choice("action", names_of(shared.domain.actions));
        domain.actions.push_back(shared.domain.actions[index]);
        own.action_defs.push_back(shared.action_defs[index]);
    }
    if (domain.actions.size() > max_brain_actions)
        table.node().fail(fmt::format("too many actions; the limit is {}", max_brain_actions));
    table.section("costs", [&](TableReader& costs_table) {
        for (ai::PlanAction& action : domain.actions) {
            if (const TomlNode* cost = costs_table.find(action.name))
                action.cost = read_cost(*cost);
        }
    });
    table.read("patience", domain.stall_timeout, {0.5f, 60});
    if (const TomlNode* budget = table.find("budget"))
        domain.budget = static_cast<std::uint32_t>(budget->integer({1, 100000}));
}

ai::Goal read_goal(TableReader& table, const GoapDef& goap) {
    const ai::Schema& facts = goap.planning_facts.schema;
    ai::Goal goal{.name = read_unique_name(table, names_of(goap.domain.goals)),
                  .wants = read_literals(table, "wants", facts)};
    read_condition(table, "when", facts, goal.when);
    table.read("rest", goal.rest, {0, 3600});

    ai::Literals unreachable_facts = goal.wants;
    for (const ai::PlanAction& action : goap.domain.actions)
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
    GoapDef shared{.planning_facts = {vocabulary.facts}};
    TableReader::open_file(root, [&](TableReader& file) {
        read_planning_facts(file, shared.planning_facts);
        read_actions(file, assets, vocabulary, shared);
    });
    return shared;
}

GoapDef read_goap_def(TableReader& file, const Assets& assets, const BrainVocabulary& vocabulary) {
    GoapDef own{.planning_facts = assets.actions->planning_facts};
    read_planning_facts(file, own.planning_facts);
    own.domain.imagined = own.planning_facts.imagined;
    read_actions(file, assets, vocabulary, own);
    TableReader::open(file.get("planner"),
                      [&](TableReader& t) { read_planner(t, *assets.actions, own); });
    file.for_each_table("goal", ai::max_goals, [&](TableReader& table) {
        own.domain.goals.push_back(read_goal(table, own));
    });
    if (own.domain.goals.empty())
        file.get("planner").fail("there is no [[goal]] to plan for; add one");
    return own;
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
    GoapDef bare;
    TableReader::open_file(root, [&](TableReader& file) {
        file.get("action");
        file.for_each_table("action", ai::max_plan_actions, [&](TableReader& table) {
            for (const char* key : {"needs", "gives"})
                declare_literals(table, key, bare.planning_facts.schema);
            bare.domain.actions.push_back(read_plan_action(table, bare));
        });
    });
    return bare;
}

}  // namespace toroids

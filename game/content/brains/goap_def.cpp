#include "content/brains/goap_def.hpp"

#include <fmt/format.h>

#include "content/assets.hpp"
#include "content/brains/state_machine_reader.hpp"
#include "toroids/ai/knowledge/literals.hpp"

namespace toroids {
namespace {

constexpr FloatRange costs{0, 1e9f};

ai::Cost read_cost(const TomlNode& node) {
    node.number(costs);
    return node.value;
}

ai::PlanAction read_plan_action(TableReader& table, const GoapDef& repertoire) {
    const ai::Schema& facts = repertoire.terms.schema;
    ai::PlanAction action{.name = read_new_name(table, names_of(repertoire.agenda.actions)),
                          .needs = read_literals(table, "needs", facts),
                          .gives = read_literals(table, "gives", facts)};
    if (const TomlNode* cost = table.find("cost")) action.cost = read_cost(*cost);
    return action;
}

void read_actions(TableReader& file, const Assets& assets, const BrainVocabulary& words,
                  GoapDef& repertoire) {
    const ai::Schema& facts = repertoire.terms.schema;
    file.each("action", ai::max_plan_actions, [&](TableReader& table) {
        repertoire.agenda.actions.push_back(read_plan_action(table, repertoire));
        table.get("does");
        GoapActionDef operation{.conduct = read_conduct(table, assets, words, "does"),
                                .endings = read_endings(table, facts)};

        read_condition(table, "when", facts, operation.when);
        table.read("cooldown", operation.cooldown, {0, 3600});
        repertoire.operations.push_back(operation);
    });
}

// Reads `[planner]`. `actions` lists shared actions by name, and `costs` overrides action costs.
void read_planner(TableReader& table, const GoapDef& shared, GoapDef& own) {
    ai::GoapDomain& agenda = own.agenda;
    for (const TomlNode& name : table.get("actions").list(max_repertoire)) {
        if (ai::find_name(names_of(agenda.actions), name.text()))
            name.fail("this brain has '" + name.text() +
                      "' already, from this list or its own [[action]]; take this one out");
        const std::size_t index = name.choice("action", names_of(shared.agenda.actions));
        agenda.actions.push_back(shared.agenda.actions[index]);
        own.operations.push_back(shared.operations[index]);
    }
    if (agenda.actions.size() > max_repertoire)
        table.node().fail(fmt::format("too many actions; the limit is {}", max_repertoire));
    table.section("costs", [&](TableReader& costs_table) {
        for (ai::PlanAction& action : agenda.actions) {
            if (const TomlNode* cost = costs_table.find(action.name))
                action.cost = read_cost(*cost);
        }
    });
    table.read("patience", agenda.patience, {0.5f, 60});
    if (const TomlNode* budget = table.find("budget"))
        agenda.budget = static_cast<std::uint32_t>(budget->whole({1, 100000}));
}

ai::Goal read_goal(TableReader& table, const GoapDef& repertoire) {
    const ai::Schema& facts = repertoire.terms.schema;
    ai::Goal goal{.name = read_new_name(table, names_of(repertoire.agenda.goals)),
                  .wants = read_literals(table, "wants", facts)};
    read_condition(table, "when", facts, goal.when);
    table.read("rest", goal.rest, {0, 3600});

    ai::Literals beyond_reach = goal.wants;
    for (const ai::PlanAction& action : repertoire.agenda.actions)
        beyond_reach = beyond_reach.without(action.gives);
    if (!goal.wants.any()) table.get("wants").fail("this goal wants nothing; add a fact");
    // A sensed fact may become true by itself, but an `imagined` (plan-only) fact needs an action.
    // So if an action achieves part of the goal, only the remaining plan-only facts are an error.
    if (beyond_reach != goal.wants)
        beyond_reach = {beyond_reach.yes & repertoire.terms.imagined, {}};
    if (beyond_reach.any())
        table.get("wants").fail("none of this brain's actions gives " +
                                describe(beyond_reach, facts) + "; add one to [planner]");
    return goal;
}

}  // namespace

GoapDef read_shared_actions(const TomlNode& root, const Assets& assets,
                            const BrainVocabulary& words) {
    GoapDef shared{.terms = {words.facts}};
    TableReader::open_file(root, [&](TableReader& file) {
        read_terms(file, shared.terms);
        read_actions(file, assets, words, shared);
    });
    return shared;
}

GoapDef read_repertoire(TableReader& file, const Assets& assets, const BrainVocabulary& words) {
    GoapDef own{.terms = assets.actions->terms};
    read_terms(file, own.terms);
    own.agenda.imagined = own.terms.imagined;
    read_actions(file, assets, words, own);
    TableReader::open(file.get("planner"),
                      [&](TableReader& t) { read_planner(t, *assets.actions, own); });
    file.each("goal", ai::max_goals,
              [&](TableReader& table) { own.agenda.goals.push_back(read_goal(table, own)); });
    if (own.agenda.goals.empty())
        file.get("planner").fail("there is no [[goal]] to plan for; add one");
    return own;
}

GoapDef read_domain(const TomlNode& root, const Assets& assets, const BrainVocabulary& words) {
    const TomlNode* own = root.peek("brain");  // only a ship's file has this key
    if (own != nullptr || root.peek("planner") != nullptr || root.peek("extends") != nullptr ||
        root.peek("state") != nullptr) {
        const BrainDef brain = own != nullptr && own->kind != TomlNode::Kind::Table
                                   ? assets.brains[assets.brains.resolve(*own, "brain")]
                                   : read_brain(own != nullptr ? *own : root, assets, words);
        if (const auto* repertoire = brain.decider_as<GoapDef>()) return *repertoire;
        root.fail("this brain does not plan; give a file with [[action]] or [planner]");
    }
    if (root.peek("imagined") || root.peek("facts"))
        return read_shared_actions(root, assets, words);
    GoapDef bare;
    TableReader::open_file(root, [&](TableReader& file) {
        file.get("action");
        file.each("action", ai::max_plan_actions, [&](TableReader& table) {
            for (const char* key : {"needs", "gives"})
                declare_literals(table, key, bare.terms.schema);
            bare.agenda.actions.push_back(read_plan_action(table, bare));
        });
    });
    return bare;
}

}  // namespace toroids

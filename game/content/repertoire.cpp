#include "content/repertoire.hpp"

#include <fmt/format.h>

#include "content/assets.hpp"
#include "content/machine_reader.hpp"
#include "toroids/ai/knowledge/literals.hpp"

namespace toroids {
namespace {

constexpr Range costs{0, 1e9f};

ai::Cost read_cost(const Node& node) {
    node.number(costs);
    return node.value;
}

std::vector<std::string> names_of(const auto& things) {
    std::vector<std::string> names(things.size());
    std::ranges::transform(things, names.begin(), [](const auto& thing) { return thing.name; });
    return names;
}

ai::PlanAction read_plan_action(Table& table, const Repertoire& repertoire) {
    const ai::Schema& facts = repertoire.terms.schema;
    ai::PlanAction action{.name = read_new_name(table, names_of(repertoire.agenda.actions)),
                          .needs = read_literals(table, "needs", facts),
                          .gives = read_literals(table, "gives", facts)};
    if (const Node* cost = table.find("cost")) action.cost = read_cost(*cost);
    return action;
}

void read_actions(Table& file, const Assets& assets, const Words& words, Repertoire& repertoire) {
    const ai::Schema& facts = repertoire.terms.schema;
    file.each("action", ai::max_plan_actions, [&](Table& table) {
        repertoire.agenda.actions.push_back(read_plan_action(table, repertoire));
        table.get("does");
        Operation operation{.conduct = read_conduct(table, assets, words, "does"),
                            .endings = read_endings(table, facts)};

        read_condition(table, "when", facts, operation.when);
        table.read("cooldown", operation.cooldown, {0, 3600});
        repertoire.operations.push_back(operation);
    });
}

// `actions` is a list of names; `costs` gives some of them another cost.
void read_planner(Table& table, const Repertoire& shared, Repertoire& own) {
    ai::Agenda& agenda = own.agenda;
    for (const Node& name : table.get("actions").list(max_repertoire)) {
        if (ai::find_name(names_of(agenda.actions), name.text()))
            name.fail("this brain has '" + name.text() +
                      "' already, from this list or its own [[action]]; take this one out");
        const std::size_t index = name.choice("action", names_of(shared.agenda.actions));
        agenda.actions.push_back(shared.agenda.actions[index]);
        own.operations.push_back(shared.operations[index]);
    }
    if (agenda.actions.size() > max_repertoire)
        table.node().fail(fmt::format("too many actions; the limit is {}", max_repertoire));
    table.section("costs", [&](Table& costs_table) {
        for (ai::PlanAction& action : agenda.actions) {
            if (const Node* cost = costs_table.find(action.name)) action.cost = read_cost(*cost);
        }
    });
    table.read("patience", agenda.patience, {0.5f, 60});
    if (const Node* budget = table.find("budget"))
        agenda.budget = static_cast<std::uint32_t>(budget->whole({1, 100000}));
}

ai::Goal read_goal(Table& table, const Repertoire& repertoire) {
    const ai::Schema& facts = repertoire.terms.schema;
    ai::Goal goal{.name = read_new_name(table, names_of(repertoire.agenda.goals)),
                  .wants = read_literals(table, "wants", facts)};
    read_condition(table, "when", facts, goal.when);
    table.read("rest", goal.rest, {0, 3600});

    ai::Literals beyond_reach = goal.wants;
    for (const ai::PlanAction& action : repertoire.agenda.actions)
        beyond_reach = beyond_reach.without(action.gives);
    if (!goal.wants.any()) table.get("wants").fail("this goal wants nothing; add a fact");
    // What is sensed may come true by itself. What is imagined cannot.
    if (beyond_reach != goal.wants)
        beyond_reach = {beyond_reach.yes & repertoire.terms.imagined, {}};
    if (beyond_reach.any())
        table.get("wants").fail("none of this brain's actions gives " +
                                describe(beyond_reach, facts) + "; add one to [planner]");
    return goal;
}

}  // namespace

Repertoire read_shared_actions(const Node& root, const Assets& assets, const Words& words) {
    Repertoire shared{.terms = {words.facts}};
    Table::open_file(root, [&](Table& file) {
        read_terms(file, shared.terms);
        read_actions(file, assets, words, shared);
    });
    return shared;
}

Repertoire read_repertoire(Table& file, const Assets& assets, const Words& words) {
    Repertoire own{.terms = assets.actions->terms};
    read_terms(file, own.terms);
    own.agenda.imagined = own.terms.imagined;
    read_actions(file, assets, words, own);
    Table::open(file.get("planner"), [&](Table& t) { read_planner(t, *assets.actions, own); });
    file.each("goal", ai::max_goals,
              [&](Table& table) { own.agenda.goals.push_back(read_goal(table, own)); });
    if (own.agenda.goals.empty())
        file.get("planner").fail("there is no [[goal]] to plan for; add one");
    return own;
}

Repertoire read_domain(const Node& root, const Assets& assets, const Words& words) {
    const Node* own = root.peek("brain");  // of a ship
    if (own != nullptr || root.peek("planner") != nullptr || root.peek("extends") != nullptr ||
        root.peek("state") != nullptr) {
        const Brain brain = own != nullptr && own->kind != Node::Kind::Table
                                ? assets.brains[assets.brains.resolve(*own, "brain")]
                                : read_brain(own != nullptr ? *own : root, assets, words);
        if (const auto* repertoire = brain.decider_as<Repertoire>()) return *repertoire;
        root.fail("this brain does not plan; give a file with [[action]] or [planner]");
    }
    if (root.peek("imagined") || root.peek("facts"))
        return read_shared_actions(root, assets, words);
    Repertoire bare;
    Table::open_file(root, [&](Table& file) {
        file.get("action");
        file.each("action", ai::max_plan_actions, [&](Table& table) {
            for (const char* key : {"needs", "gives"})
                declare_literals(table, key, bare.terms.schema);
            bare.agenda.actions.push_back(read_plan_action(table, bare));
        });
    });
    return bare;
}

}  // namespace toroids

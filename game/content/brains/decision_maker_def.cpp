#include "content/brains/decision_maker_def.hpp"

#include <fmt/format.h>

#include "content/assets.hpp"
#include "content/brains/state_machine_reader.hpp"

namespace toroids {
namespace {

ai::BehaviourNode read_branch(TableReader& table, const NamedTreeReader& family, bool acts,
                              const ai::Schema& facts) {
    using Kind = ai::BehaviourNode::Kind;
    static constexpr std::array composites{"selector", "sequence", "parallel"};
    static constexpr std::array kinds{Kind::Selector, Kind::Sequence, Kind::Parallel};
    ai::BehaviourNode branch{.name = table.get("name").text(),
                             .kind = acts ? Kind::Action : Kind::Condition};
    if (const auto brood = family.read_brood(table, composites, acts)) {
        branch.kind = kinds.at(brood->kind);
        for (const std::size_t child : brood->children)
            branch.children.push_back(static_cast<ai::BehaviourNodeKey>(child));
    }
    if (branch.kind == Kind::Condition && !table.find("when"))
        table.node().fail(
            "this branch does nothing; give it an 'action', a 'when', a 'selector', a 'sequence' "
            "or a 'parallel'");
    read_condition(table, "when", facts, branch.when);
    if (const TomlNode* lasts = table.find("lasts"))
        branch.limit = to_ticks(lasts->number(up_to_an_hour));
    table.read("cooldown", branch.cooldown, up_to_an_hour);
    table.read("repeat", branch.repeats);
    table.read("invert", branch.inverts);
    return branch;
}

TreeDef read_routine(TableReader& file, const Assets& assets, const BrainVocabulary& words) {
    const NamedTreeReader family(file.get("branch"), ai::max_branches);
    TreeDef routine;
    std::vector<bool> has_parent(family.size());
    file.each("branch", ai::max_branches, [&](TableReader& table) {
        const std::size_t index = routine.conducts.size();
        if (index > 0 && !has_parent[index])
            table.get("name").fail("no earlier branch has this one as a child; name it in one");
        routine.conducts.push_back(read_conduct(table, assets, words));
        routine.tree.branches.push_back(
            read_branch(table, family, routine.conducts.back().task.has_value(), words.facts));
        for (const ai::BehaviourNodeKey child : routine.tree.branches.back().children) {
            if (index_of(child) <= index || has_parent[index_of(child)])
                table.node().fail("'" + family.name(index_of(child)) +
                                  "' has a place in the tree already; copy it under another name");
            has_parent[index_of(child)] = true;
        }
    });
    return routine;
}

ai::Consideration read_consideration(TableReader& table, const ai::Schema& facts) {
    static const std::array<std::string, 4> shapes{"linear", "late", "early", "smooth"};
    constexpr FloatRange inputs{-1e6f, 1e6f};
    const TomlNode& name = table.get("fact");
    const ai::FactKey fact = *facts.find(facts.names()[name.choice("fact", facts.names())]);
    if (!std::holds_alternative<ai::NumberKey>(fact))
        name.fail("'" + name.text() + "' is true or false; test it in 'when'");
    const ai::NumberRange& range = facts.range(std::get<ai::NumberKey>(fact));
    const auto input = [&](const TomlNode& node) {
        const bool is_percentage = node.kind == TomlNode::Kind::Text && range.full;
        return is_percentage ? node.number(fraction) * *range.full : node.number(inputs);
    };
    ai::ResponseCurve curve{input(table.get("from")), input(table.get("to"))};
    if (std::min(curve.from, curve.to) >= range.high || std::max(curve.from, curve.to) <= range.low)
        name.warn(fmt::format(
            "'{}' runs from {} to {}, so this curve never changes; change 'from' and 'to'",
            name.text(), range.low, range.high));
    if (curve.from == curve.to) table.get("to").fail("'to' is the same as 'from'; change one");
    table.read("curve", curve.shape, shapes);
    return {std::get<ai::NumberKey>(fact), curve};
}

UtilityDef read_appetites(TableReader& file, const Assets& assets, const BrainVocabulary& words) {
    constexpr std::size_t most_considerations = 8;
    const NamedTreeReader family(file.get("option"), ai::max_options);
    UtilityDef appetites;
    file.read("momentum", appetites.menu.momentum, {0, 10});
    file.each("option", ai::max_options, [&](TableReader& table) {
        ai::UtilityOption option{.name = table.get("name").text()};
        read_condition(table, "when", words.facts, option.when);
        table.read("weight", option.weight, {0, 1});
        table.each("consider", most_considerations, [&](TableReader& each) {
            option.considerations.push_back(read_consideration(each, words.facts));
        });
        table.get("action");
        appetites.menu.options.push_back(option);
        appetites.conducts.push_back(read_conduct(table, assets, words));
    });
    return appetites;
}

}  // namespace

std::shared_ptr<const DecisionMakerDef> read_decider(TableReader& file, const Assets& assets,
                                                     const BrainVocabulary& words) {
    const TomlNode* found = nullptr;
    for (const char* key : {"planner", "branch", "option"}) {
        const TomlNode* node = file.find(key);
        if (node != nullptr && found != nullptr)
            node->key_place.fail(
                "a brain has one of [planner], [[branch]] and [[option]]; keep one");
        if (node) found = node;
    }
    if (file.find("branch"))
        return std::make_shared<const DecisionMakerDef>(read_routine(file, assets, words));
    if (file.find("option"))
        return std::make_shared<const DecisionMakerDef>(read_appetites(file, assets, words));
    if (found != nullptr || file.find("goal") != nullptr)
        return std::make_shared<const DecisionMakerDef>(read_repertoire(file, assets, words));
    return nullptr;
}

std::size_t count_of(const DecisionMakerDef& decider) {
    return std::visit(Overloaded{[](const GoapDef& each) { return each.operations.size(); },
                                 [](const auto& each) { return each.conducts.size(); }},
                      decider);
}

const std::string& name_of(const DecisionMakerDef& decider, std::size_t index) {
    if (const auto* routine = std::get_if<TreeDef>(&decider))
        return routine->tree.branches[index].name;
    if (const auto* appetites = std::get_if<UtilityDef>(&decider))
        return appetites->menu.options[index].name;
    return std::get<GoapDef>(decider).agenda.actions[index].name;
}

const BehaviourDef& conduct_of(const DecisionMakerDef& decider, std::size_t index) {
    if (const auto* routine = std::get_if<TreeDef>(&decider)) return routine->conducts[index];
    if (const auto* appetites = std::get_if<UtilityDef>(&decider))
        return appetites->conducts[index];
    return std::get<GoapDef>(decider).operations[index].conduct;
}

}  // namespace toroids

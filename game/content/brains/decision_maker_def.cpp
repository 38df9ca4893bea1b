#include "content/brains/decision_maker_def.hpp"

#include <fmt/format.h>

#include "content/assets.hpp"
#include "content/brains/logic_readers.hpp"

namespace toroids {
namespace {

ai::BehaviourNode read_behaviour_node(TableReader& table, const NamedTreeReader& tree_reader,
                                      bool has_action_call, const ai::Schema& facts) {
    using Kind = ai::BehaviourNode::Kind;
    static constexpr std::array composites{"selector", "sequence", "parallel"};
    static constexpr std::array kinds{Kind::Selector, Kind::Sequence, Kind::Parallel};
    ai::BehaviourNode node{.name = table.get("name").text(),
                           .kind = has_action_call ? Kind::Action : Kind::Condition};
    if (const auto child_list = tree_reader.read_children(table, composites, has_action_call)) {
        node.kind = kinds.at(child_list->kind);
        for (const std::size_t child : child_list->children)
            node.children.push_back(static_cast<ai::BehaviourNodeKey>(child));
    }
    if (node.kind == Kind::Condition && !table.find("when"))
        table.node().fail(
            "this branch does nothing; give it an 'action', a 'when', a 'selector', a 'sequence' "
            "or a 'parallel'");
    read_condition(table, "when", facts, node.when);
    if (const TomlNode* lasts = table.find("lasts"))
        node.limit = to_ticks(lasts->number(up_to_an_hour));
    table.read("cooldown", node.cooldown, up_to_an_hour);
    table.read("repeat", node.repeats);
    table.read("invert", node.inverts);
    return node;
}

BehaviourTreeDef read_tree_def(TableReader& file, const Assets& assets,
                               const BrainVocabulary& vocabulary) {
    constexpr std::size_t max_branches = 500;
    const NamedTreeReader tree_reader(file.get("branch"), max_branches);
    std::vector<ai::BehaviourNode> nodes;
    std::vector<BehaviourDef> behaviours;
    std::vector<bool> has_parent(tree_reader.size());
    file.for_each_table("branch", max_branches, [&](TableReader& table) {
        const std::size_t index = behaviours.size();
        if (index > 0 && !has_parent[index])
            table.get("name").fail("no earlier branch has this one as a child; name it in one");
        behaviours.push_back(read_behaviour_def(table, assets, vocabulary));
        nodes.push_back(read_behaviour_node(
            table, tree_reader, behaviours.back().action_call.has_value(), vocabulary.facts));
        for (const ai::BehaviourNodeKey child : nodes.back().children) {
            if (index_of(child) <= index || has_parent[index_of(child)])
                table.node().fail("'" + tree_reader.name(index_of(child)) +
                                  "' has a place in the tree already; copy it under another name");
            has_parent[index_of(child)] = true;
        }
    });
    try {
        return {{vocabulary.facts, std::move(nodes)}, std::move(behaviours)};
    } catch (const std::invalid_argument& error) {
        file.get("branch").fail(error.what());
    }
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

UtilityDef read_utility_def(TableReader& file, const Assets& assets,
                            const BrainVocabulary& vocabulary) {
    constexpr std::size_t max_considerations = 8;
    constexpr std::size_t max_options = 64;
    const NamedTreeReader tree_reader(file.get("option"), max_options);
    std::vector<ai::Option> options;
    std::vector<BehaviourDef> behaviours;
    float momentum = ai::UtilitySelector::default_momentum;
    file.read("momentum", momentum, {0, 10});
    file.for_each_table("option", max_options, [&](TableReader& table) {
        ai::Option option{.name = table.get("name").text()};
        read_condition(table, "when", vocabulary.facts, option.when);
        table.read("weight", option.weight, {0, 1});
        table.for_each_table("consider", max_considerations, [&](TableReader& each) {
            option.considerations.push_back(read_consideration(each, vocabulary.facts));
        });
        table.get("action");
        options.push_back(option);
        behaviours.push_back(read_behaviour_def(table, assets, vocabulary));
    });
    return {{std::move(options), vocabulary.facts, momentum}, std::move(behaviours)};
}

}  // namespace

std::shared_ptr<const DecisionMakerDef> read_decision_maker(TableReader& file, const Assets& assets,
                                                            const BrainVocabulary& vocabulary) {
    const TomlNode* found = nullptr;
    for (const char* key : {"planner", "branch", "option"}) {
        const TomlNode* node = file.find(key);
        if (node != nullptr && found != nullptr)
            node->key_location.fail(
                "a brain has one of [planner], [[branch]] and [[option]]; keep one");
        if (node) found = node;
    }
    if (file.find("branch"))
        return std::make_shared<const DecisionMakerDef>(read_tree_def(file, assets, vocabulary));
    if (file.find("option"))
        return std::make_shared<const DecisionMakerDef>(read_utility_def(file, assets, vocabulary));
    if (found != nullptr || file.find("goal") != nullptr)
        return std::make_shared<const DecisionMakerDef>(read_goap_def(file, assets, vocabulary));
    return nullptr;
}

std::size_t behaviour_count(const DecisionMakerDef& decision_maker) {
    return std::visit(Overloaded{[](const GoapDef& each) { return each.action_defs.size(); },
                                 [](const auto& each) { return each.behaviours.size(); }},
                      decision_maker);
}

const std::string& name_of(const DecisionMakerDef& decision_maker, std::size_t index) {
    if (const auto* tree_def = std::get_if<BehaviourTreeDef>(&decision_maker))
        return tree_def->tree.nodes()[index].name;
    if (const auto* utility = std::get_if<UtilityDef>(&decision_maker))
        return utility->selector.options()[index].name;
    return std::get<GoapDef>(decision_maker).domain.actions()[index].name;
}

const BehaviourDef& behaviour_at(const DecisionMakerDef& decision_maker, std::size_t index) {
    if (const auto* tree_def = std::get_if<BehaviourTreeDef>(&decision_maker))
        return tree_def->behaviours[index];
    if (const auto* utility = std::get_if<UtilityDef>(&decision_maker))
        return utility->behaviours[index];
    return std::get<GoapDef>(decision_maker).action_defs[index].behaviour;
}

}  // namespace toroids

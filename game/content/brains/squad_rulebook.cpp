#include "content/brains/squad_rulebook.hpp"

#include <sstream>

#include "content/assets.hpp"
#include "content/brains/logic_readers.hpp"

namespace toroids {
namespace {

constexpr std::size_t max_rules = 1000;
constexpr std::size_t max_facts = 200;
constexpr std::size_t max_rule_actions = 8;

// A fact is declared by an example of it: "?a covers ?b", "?a morale 0", "mood == calm", "alarmed".
void declare_fact(const TomlNode& example, ai::Lexicon& lexicon) {
    std::vector<std::string> words;
    std::istringstream stream(example.text());
    for (std::string word; stream >> word;) {
        if (word != "==") words.push_back(word);
    }
    ai::AttributeType type{.has_subject = !words.empty() && words.front().starts_with('?')};
    if (type.has_subject) words.erase(words.begin());
    if (words.empty() || words.size() > 2 || words.front().starts_with('?'))
        example.fail(R"(give an example of the fact, such as "?a covers ?b" or "alarmed")");
    if (ai::find_name(lexicon.attributes(), words.front()))
        example.fail("there is a fact called '" + words.front() + "' already; rename this");
    if (words.size() == 2) {
        const char first = words.back().front();
        type.value = first == '?' ? ai::Value::Kind::Thing : ai::Value::Kind::Word;
        if (first >= '0' && first <= '9') type.value = ai::Value::Kind::Number;
    }
    lexicon.add_attribute(words.front(), type);
}

ai::Rule read_rule(TableReader& table, std::span<const std::string> taken, ai::Lexicon& lexicon) {
    ai::Rule rule{.name = read_unique_name(table, taken)};
    read_clauses(table.get("when"), rule, lexicon);
    table.read("priority", rule.priority, {-1000, 1000});
    if (const TomlNode* facts = table.find("remove"))
        with_text_location(*facts,
                           [&] { rule.removes = read_facts(rule, facts->text(), lexicon); });
    if (const TomlNode* facts = table.find("add"))
        with_text_location(*facts, [&] { rule.adds = read_facts(rule, facts->text(), lexicon); });
    if (const TomlNode* actions = table.find("do")) {
        for (const TomlNode& action : actions->list(max_rule_actions))
            with_text_location(action, [&] {
                rule.actions.push_back(read_rule_action(rule, action.text(), lexicon));
            });
    }
    return rule;
}

std::optional<BarkOnRuleFiring> read_rule_bark(TableReader& table, const ai::Rule& rule,
                                               const Assets& assets) {
    const auto topic = read_bark_concept(table, assets);
    if (!topic) return std::nullopt;
    const auto variable = [&](const TomlNode& name) {
        return static_cast<ai::Variable>(name.choice("variable", rule.variables));
    };
    BarkOnRuleFiring bark{*topic, variable(table.get("speaker"))};
    if (const TomlNode* other = table.find("other")) bark.other = variable(*other);
    return bark;
}

}  // namespace

SquadRulebook read_rulebook(const TomlNode& root, const Assets& assets, const ai::Lexicon& sensed) {
    SquadRulebook rulebook{.lexicon = sensed};
    std::vector<ai::Rule> rules;
    std::vector<std::string> names;
    TableReader::open_file(root, [&](TableReader& file) {
        file.read("choose", rulebook.policy, policy_names);
        if (const TomlNode* facts = file.find("facts")) {
            for (const TomlNode& example : facts->list(max_facts))
                declare_fact(example, rulebook.lexicon);
        }
        file.get("rule");
        file.for_each_table("rule", max_rules, [&](TableReader& table) {
            const ai::Rule& rule = rules.emplace_back(read_rule(table, names, rulebook.lexicon));
            names.push_back(rule.name);
            rulebook.barks.push_back(read_rule_bark(table, rule, assets));
            rulebook.locations.push_back(table.node().location);
        });
    });
    rulebook.rules = std::make_shared<const ai::RuleSet>(std::move(rules));
    return rulebook;
}

}  // namespace toroids

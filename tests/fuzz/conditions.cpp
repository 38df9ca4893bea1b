// The fuzz target for the condition language, in each of its uses, and for bark lines.
#include "fuzz/fuzz_targets.hpp"
#include "toroids/ai/barks/book.hpp"
#include "toroids/ai/knowledge/condition.hpp"
#include "toroids/ai/knowledge/lint.hpp"
#include "toroids/ai/knowledge/literals.hpp"
#include "toroids/ai/rules/engine.hpp"

namespace toroids::fuzz {
namespace {

using namespace ai;

Schema sample_schema() {
    Schema schema;
    for (const char* name : {"armed", "seen", "dead"}) schema.add_flag(name);
    for (const char* name : {"health", "range"}) schema.add_number(name);
    return schema;
}

Lexicon sample_lexicon() {
    Lexicon lexicon;
    lexicon.add_attribute("health", {true, Value::Kind::Number});
    lexicon.add_attribute("covers", {true, Value::Kind::Thing});
    lexicon.add_attribute("dead", {true});
    lexicon.add_attribute("relay", {false, Value::Kind::Word, {"loose", "held"}});
    lexicon.add_attribute("me", {false, Value::Kind::Thing});
    lexicon.add_action("cover", 2);
    return lexicon;
}

template <class Read>
bool accepts(std::string_view text, Read read) {
    try {
        read();
        return true;
    } catch (const ConditionError& error) {
        require(error.offset() <= text.size(), "an error is at a place in the text");
        return false;
    }
}

void exercise_guard(const std::string& text, const Schema& schema) {
    const Condition condition(text, schema);
    lint_condition(text, schema);
    std::optional<Condition> opposite;
    // Negating the condition may take it past a parser limit, so a rejection is allowed.
    accepts("not (" + text + ")", [&] { opposite.emplace("not (" + text + ")", schema); });
    Random random{text.size()};
    for (int i = 0; i < 8; ++i) {
        const Blackboard facts{{random.below(8)}, {random.between(0, 1), random.between(0, 600)}};
        condition.evidence(facts, schema);
        require(!opposite || opposite->holds(facts) != condition.holds(facts), "'not' negates");
    }
}

void exercise_clauses(const std::string& text) {
    Lexicon lexicon = sample_lexicon();
    Rule rule;
    read_clauses(rule, text, lexicon);
    WorkingMemory memory(std::make_shared<const ReteNetwork>(std::span(&rule, 1)), 1000);
    for (std::uint32_t i = 0; i < 3; ++i) {
        memory.add({Value::thing(i), Attribute{0}, Value::number(20 * static_cast<float>(i))});
        memory.add({Value::thing(i), Attribute{1}, Value::thing((i + 1) % 3)});
    }
    for (const auto& [match, activation] : memory.matches())
        describe(rule, match.bindings, lexicon,
                 [](std::uint32_t id) { return std::to_string(id); });
}

bool run_condition(std::string_view input) {
    static const Schema schema = sample_schema();
    const std::string text(input);
    Lexicon lexicon = sample_lexicon();
    Rule rule;
    read_clauses(rule, "?a covers ?b", lexicon);
    Literals literals;
    const std::array accepted{accepts(text, [&] { exercise_guard(text, schema); }),
                              accepts(text, [&] { exercise_clauses(text); }),
                              accepts(text, [&] { read_facts(rule, text, lexicon); }),
                              accepts(text, [&] { read_rule_action(rule, text, lexicon); }),
                              accepts(text, [&] {
                                  for (const NamedLiteral& literal : parse_literals(text))
                                      add_literal(literals, literal, schema);
                              })};
    // Nearly any text is a valid bark line, so this does not count as accepting the input.
    accepts(text, [&] { Line(text, lexicon, std::array{Attribute{4}}).can_be_said({}); });
    return std::ranges::count(accepted, true) > 0;
}

std::vector<std::string> condition_samples() {
    return {"health < 0.3 and not armed",
            "(seen or range <= 250) and not (dead or health == 1) or false",
            "armed and not seen",
            "range / (health - 0.1) < 2 * -health and abs(min(range, 5e-1, 50%) + 1) != 3",
            "?a health < 15 and ?b covers ?a and ?b health > 45 and not ?x covers ?b and ?a != ?b",
            "relay == loose and not ?a dead",
            "?b covers ?a and ?a health 3",
            "cover ?b ?a",
            "Cover me, {me}."};
}

}  // namespace

FuzzTarget conditions() { return {"conditions", condition_samples, run_condition, mutate_text}; }

}  // namespace toroids::fuzz

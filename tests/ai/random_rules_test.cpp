// Random lexicons, rule sets and bark books either throw when they are built, or run cleanly.
#include <cmath>
#include <cstdint>
#include <limits>
#include <string>
#include <vector>

#include "ai/definition_generator.hpp"
#include "support/catch.hpp"
#include "toroids/ai/barks/channel.hpp"
#include "toroids/ai/barks/shadows.hpp"
#include "toroids/ai/knowledge/lint.hpp"
#include "toroids/ai/rules/engine.hpp"

using namespace toroids::ai;
using namespace toroids::ai::testing;

namespace {

Value random_value(DefinitionGenerator& make) {
    return make.one_of({Value{}, Value::thing(make.key<std::uint32_t>(3)),
                        Value::word(make.key<Word>(2)),
                        Value::number(std::floor(make.number(0, 3)))});
}

// A clause with no regard for which variables are bound, such as only code can make.
Clause arbitrary_clause(DefinitionGenerator& make) {
    const auto operand = [&] {
        return make.random.chance(0.4f) ? Operand(make.key<Variable>(3)) : random_value(make);
    };
    Clause clause{.subject = make.random.chance(0.5f) ? operand() : Value{},
                  .value = operand(),
                  .negated = make.random.chance(0.2f)};
    if (make.random.chance(0.8f)) clause.attribute = make.key<Attribute>(4);
    if (make.random.chance(0.3f)) clause.relation = make.key<ComparisonOperator>(6);
    return clause;
}

void edit_at_random(DefinitionGenerator& make, Rule& rule) {
    for (auto* clauses : {&rule.when, &rule.removes, &rule.adds}) {
        if (make.is_odd()) clauses->clear();
        if (make.random.chance(0.05f)) clauses->push_back(arbitrary_clause(make));
    }
    if (make.is_odd()) rule.variables = {""};
    if (make.is_odd()) rule.actions.push_back({{}, {make.key<Variable>(3)}});
    rule.priority = make.integer(3);
}

struct RandomRulebook {
    Lexicon lexicon;
    RuleSet rules;
};

RandomRulebook random_rulebook(DefinitionGenerator& make) {
    Lexicon lexicon;
    lexicon.add_attribute(make.token({"health"}),
                          {true, Value::Kind::Number, {}, {make.number(-1, 0), make.number(3, 9)}});
    lexicon.add_attribute("covers", {true, Value::Kind::Thing});
    lexicon.add_attribute("dead", {true});
    lexicon.add_attribute("mood", {false, Value::Kind::Word, {"calm"}});
    lexicon.allow(make.is_odd() ? make.key<Attribute>(4) : Attribute{3}, "angry");
    lexicon.add_action("help", 1);
    std::vector<Rule> rules(make.count(5));
    for (Rule& rule : rules) {
        std::string text = "?a covers ?b ";
        for (std::size_t left = make.count(4); left > 1; --left) {
            text += make.phrase({{"and"},
                                 {"?a health < 2", "?c health ?h", "?d covers ?e", "?b covers ?a",
                                  "not ?a dead", "not ?x covers ?b", "?a != ?b", "mood == calm"}});
        }
        read_clauses(rule, text, lexicon);
        lint_clauses(text, lexicon);
        for (auto* facts : {&rule.removes, &rule.adds})
            *facts = read_facts(
                rule, make.token({"?a dead", "?b covers ?a", "?a covers ?b", "mood == calm"}),
                lexicon);
        rule.actions.push_back(read_rule_action(rule, make.token({"help ?a"}), lexicon));
        edit_at_random(make, rule);
    }
    return {lexicon, RuleSet(rules)};
}

void run_random_rulebook(DefinitionGenerator& make, const RandomRulebook& book) {
    const auto name_of = [](std::uint32_t id) { return std::to_string(id); };
    RuleRun run(book.rules, make.one_of<std::size_t>({0, 20, 200, 200}));
    const auto policy = make.key<ConflictResolution>(5);
    for (int step = 0; step < 30; ++step) {
        const Triple fact{Value::thing(make.key<std::uint32_t>(3)), make.key<Attribute>(4),
                          random_value(make)};
        if (!run.memory.add(fact)) run.memory.remove(fact);
        for (const RuleFiring& firing : run_rules(book.rules, run, policy, make.random).firings) {
            const Rule& rule = book.rules.rule(firing.match.rule);
            describe(rule, firing.match.bindings, book.lexicon, name_of);
            for (const RuleAction& action : rule.actions) {
                for (const Variable argument : action.arguments)
                    REQUIRE(firing.match.bindings.has(argument));
            }
        }
    }
    for (const Triple& fact : run.memory.facts()) book.lexicon.describe(fact, name_of);
}

BarkBook random_bark_book(DefinitionGenerator& make) {
    Lexicon lexicon = bark_lexicon();
    for (const char* topic : {"reply", "hail"}) lexicon.allow(bark_fact::topic, topic);
    lexicon.add_attribute("health", {.value = Value::Kind::Number});
    lexicon.add_attribute("grudge", {});
    const std::vector speakable{bark_fact::me,
                                make.is_odd() ? make.key<Attribute>(6) : bark_fact::caller};
    std::vector<Line> lines;
    for (std::size_t left = make.count(4); left > 0; --left)
        lines.emplace_back(make.phrase({{"Hello,", "{me}."}, {"there", "{caller}"}}), lexicon,
                           speakable);
    std::vector<Bark> barks(make.count(6));
    for (Bark& bark : barks) {
        bark = {.cooldown = make.ticks(5),
                .remembered_for = make.ticks(9),
                .joke_chance = make.number(0, 1)};
        read_clauses(bark.rule,
                     make.phrase({{"concept == reply", "concept == hail"},
                                  {"", "and health < 2", "and not grudge"}}),
                     lexicon);
        bark.rule.adds = read_facts(bark.rule, make.token({"grudge"}), lexicon);
        edit_at_random(make, bark.rule);
        for (std::size_t left = make.count(2); left > 0; --left)
            (make.random.chance(0.7f) ? bark.lines : bark.jokes)
                .push_back(make.key<LineKey>(lines.size()));
        if (make.random.chance(0.4f)) bark.answerer = make.key<Attribute>(2);
    }
    return {barks, lines, make.key<ConflictResolution>(5)};
}

struct RandomChannelSettings {
    std::vector<Concept> concepts;
    Etiquette etiquette;
};

RandomChannelSettings random_channel_settings(DefinitionGenerator& make) {
    RandomChannelSettings settings{
        {},
        {make.integer(9), make.ticks(5), make.ticks(3), make.ticks(3), make.ticks(9), make.ticks(3),
         make.is_odd() ? 0 : 20, make.ticks(30), make.ticks(9)}};
    for (std::size_t left = make.count(3); left > 0; --left) {
        settings.concepts.push_back({make.key<Word>(2), make.integer(9), make.ticks(5),
                                     make.ticks(9), make.random.chance(0.8f), make.ticks(3)});
    }
    return settings;
}

// Returns the number of lines that were said.
std::size_t run_random_channel(DefinitionGenerator& make, const BarkBook& book,
                               const RandomChannelSettings& settings) {
    Studio studio{book, settings.concepts, settings.etiquette};
    if (!make.is_odd()) studio.is_alive = [&](std::uint32_t) { return make.random.chance(0.9f); };
    if (!make.is_odd())
        studio.time_to_say = [&](const BarkRequest&, std::string_view) { return make.ticks(4); };
    if (!make.is_odd()) {
        studio.describe = [&](const BarkRequest&) {
            Query query;
            query.set({bark_fact::me, Value::thing(1), "Kite"});
            query.set({make.key<Attribute>(6), random_value(make)});
            return std::optional(query);
        };
    }
    Channel channel;
    std::vector<RadioNews> news;
    for (; studio.now < Ticks{60}; studio.now += {1}) {
        channel.waiting.push_back(
            {.topic = make.key<ConceptKey>(3), .speaker = 1, .at = studio.now});
        update(channel, studio, news);
    }
    REQUIRE(channel.waiting.size() <= Channel::max_waiting);
    return channel.lines_said.size();
}

}  // namespace

TEST_CASE("a random lexicon and its rules are rejected, or they run") {
    require_rejected_or_runs(random_rulebook, run_random_rulebook);
}

TEST_CASE("a random bark book is rejected, or a channel can speak from it") {
    std::size_t said = 0;
    require_rejected_or_runs(
        random_bark_book, [&](DefinitionGenerator& make, const BarkBook& book) {
            find_shadows(book);
            said += run_random_channel(make, book, random_channel_settings(make));
        });
    CHECK(said > 50);
}

TEST_CASE("a channel runs with any concepts and etiquette") {
    constexpr Ticks for_ever{std::numeric_limits<std::int32_t>::max()};
    const Bark bark{.rule = {.adds = {{.attribute = Attribute{5}}}},
                    .lines = {LineKey{0}},
                    .remembered_for = for_ever,
                    .answerer = bark_fact::me,
                    .jokes = {LineKey{0}}};
    const BarkBook book({bark}, {Line("Hello.", bark_lexicon(), {})});
    require_any_runs(
        random_channel_settings,
        [](const RandomChannelSettings& settings) {
            validate(settings.concepts, settings.etiquette);
        },
        [&](DefinitionGenerator& make, const RandomChannelSettings& settings) {
            run_random_channel(make, book, settings);
        });
}

TEST_CASE("a bark book whose barks each test a different fact still finds them all") {
    std::vector<Bark> barks(200, {.lines = {LineKey{0}}});
    Query query;
    for (std::size_t i = 0; i < barks.size(); ++i) {
        barks[i].rule.when = {{.attribute = static_cast<Attribute>(i)}};
        if (i % 2 == 0) query.set({static_cast<Attribute>(i)});
    }
    std::vector<RuleKey> found;
    BarkBook(barks, {Line("Hello.", bark_lexicon(), {})}).match(query, found);
    CHECK(found.size() == 100);
}

TEST_CASE("a lexicon tells hundreds of actions apart") {
    Lexicon lexicon;
    for (std::size_t i = 0; i < 300; ++i)
        REQUIRE(lexicon.arity(lexicon.add_action("act" + std::to_string(i), i)) == i);
}

TEST_CASE("an invalid rule or bark is rejected with its cause") {
    const auto with = [](const Rule& rule) { return RuleSet({rule}); };
    const Clause about_first{.subject = Variable{0}, .attribute = Attribute{0}};
    CHECK_THROWS_WITH(with({.name = "aid", .adds = {about_first}}),
                      has_text("rule 'aid': variable 0 is used before"));
    CHECK_THROWS_WITH(with({.when = {{Variable{1}, Attribute{0}}}}),
                      has_text("bound before variable 0"));
    CHECK_THROWS_WITH(with({.removes = {Clause{}}}), has_text("only a fact"));
    CHECK_THROWS_WITH(with({.when = std::vector(max_clauses + 1, about_first)}),
                      has_text("at most 64 clauses"));
    Rule wide;
    for (std::size_t i = 0; i <= max_variables; ++i)
        wide.when.push_back({static_cast<Variable>(i), Attribute{0}});
    CHECK_THROWS_WITH(with(wide), has_text("at most 12 variables"));

    const auto book_of = [](const Bark& bark) { return BarkBook({bark}, {}); };
    CHECK_THROWS_WITH(book_of({}), has_text("bark 0: it has no lines"));
    CHECK_THROWS_WITH(book_of({.lines = {LineKey{0}}}), has_text("not in the book"));
    CHECK_THROWS_WITH(book_of({.rule = {.when = {about_first}}}),
                      has_text("no subject or variable"));
}

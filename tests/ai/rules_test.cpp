// Tests of the rule engine: firing, conflict resolution, runaway rules and parse errors.
#include <set>

#include "support/catch.hpp"
#include "toroids/ai/knowledge/condition.hpp"
#include "toroids/ai/rules/engine.hpp"

using namespace toroids::ai;

namespace {

enum RuleTestShip : std::uint8_t { Kite, Moth, Anvil, Brand };

struct RuleEngineFixture {
    Lexicon lexicon;
    Attribute health = lexicon.add_attribute("health", {true, Value::Kind::Number});
    Attribute holds = lexicon.add_attribute("holds", {true, Value::Kind::Word, {"relay"}});
    Attribute covers = lexicon.add_attribute("covers", {true, Value::Kind::Thing});
    Attribute dead = lexicon.add_attribute("dead", {true});
    Attribute ping = lexicon.add_attribute("ping", {});
    Attribute pong = lexicon.add_attribute("pong", {});
    RuleActionKey drop = lexicon.add_action("drop", 1);
    Value relay = Value::word(lexicon.word("relay"));
    Random random{1};

    Rule rule(const char* name, const char* when, const char* removes = nullptr,
              const char* adds = nullptr) {
        Rule made{name};
        read_clauses(made, when, lexicon);
        if (removes) made.removes = read_facts(made, removes, lexicon);
        if (adds) made.adds = read_facts(made, adds, lexicon);
        return made;
    }

    Triple health_of(std::uint32_t ship, float amount) const {
        return {Value::thing(ship), health, Value::number(amount)};
    }

    std::string fired(const RuleSet& set, RuleRun& run,
                      ConflictResolution policy = ConflictResolution::First) {
        const auto name_of = [](std::uint32_t ship) -> std::string {
            return std::array{"Kite", "Moth", "Anvil", "Brand"}.at(ship);
        };
        std::string text;
        for (const RuleFiring& firing : run_rules(set, run, policy, random).firings) {
            text += describe(set.rule(firing.match.rule), firing.match.bindings, lexicon, name_of);
            text += ";";
        }
        return text;
    }
};

}  // namespace

TEST_CASE_METHOD(RuleEngineFixture,
                 "a fired rule removes and adds facts, which other rules then match") {
    Rule dropping = rule("drop", "?a holds relay and ?a dead", "?a holds relay");
    dropping.actions = {read_rule_action(dropping, "drop ?a", lexicon)};
    const RuleSet set(
        {rule("hand_over", "?a health < 15 and ?a holds relay and ?b covers ?a and ?b health > 45",
              "?a holds relay", "?b holds relay"),
         dropping});
    RuleRun run(set);
    for (const Triple& fact : {health_of(Kite, 12), health_of(Moth, 9), health_of(Anvil, 50),
                               health_of(Brand, 46), Triple{Value::thing(Kite), holds, relay},
                               Triple{Value::thing(Anvil), covers, Value::thing(Kite)},
                               Triple{Value::thing(Brand), covers, Value::thing(Moth)}})
        run.memory.add(fact);

    CHECK(run.memory.matches().size() == 1);
    CHECK(fired(set, run) == "hand_over (a = Kite, b = Anvil);");
    CHECK_FALSE(run.memory.facts().contains({Value::thing(Kite), holds, relay}));
    CHECK(run.memory.facts().contains({Value::thing(Anvil), holds, relay}));

    run.memory.add({Value::thing(Anvil), dead});
    CHECK(fired(set, run) == "drop (a = Anvil);");
    CHECK(std::ranges::count(run.memory.facts(), holds, &Triple::attribute) == 0);
    CHECK(dropping.actions[0].key == drop);
    CHECK(dropping.actions[0].arguments == std::vector{Variable{0}});
}

TEST_CASE_METHOD(RuleEngineFixture,
                 "a match fires once, until it stops matching and matches again") {
    const RuleSet set({rule("hurt", "?a health < 15")});
    RuleRun run(set);
    run.memory.add(health_of(Kite, 12));
    CHECK(fired(set, run) == "hurt (a = Kite);");
    run.memory.add(health_of(Moth, 9));
    CHECK(fired(set, run) == "hurt (a = Moth);");
    CHECK(fired(set, run).empty());
    run.memory.remove(health_of(Kite, 12));
    run.memory.add(health_of(Kite, 12));
    CHECK(fired(set, run) == "hurt (a = Kite);");
}

TEST_CASE_METHOD(RuleEngineFixture, "each conflict resolution policy chooses the expected rule") {
    // Each rule removes the fact that all three need, so one fires each time that fact is added.
    std::vector<Rule> rules{rule("early", "ping", "ping"),
                            rule("fussy", "ping and not pong", "ping"),
                            rule("grand", "ping", "ping")};
    rules[2].priority = 5;
    const RuleSet set(rules);
    const auto choices = [&](ConflictResolution policy, int count) {
        RuleRun run(set);
        std::vector<std::string> names;
        for (; count > 0; --count) {
            run.memory.add({{}, ping});
            names.push_back(fired(set, run, policy));
        }
        return names;
    };

    CHECK(std::ranges::count(choices(ConflictResolution::First, 20), "early;") == 20);
    CHECK(std::ranges::count(choices(ConflictResolution::MostSpecific, 20), "fussy;") == 20);
    CHECK(std::ranges::count(choices(ConflictResolution::Priority, 20), "grand;") == 20);

    const auto turns = choices(ConflictResolution::LeastRecent, 21);
    CHECK(std::set(turns.begin(), turns.begin() + 3).size() == 3);
    CHECK(std::equal(turns.begin() + 3, turns.end(), turns.begin()));

    auto draws = choices(ConflictResolution::Random, 900);
    for (const char* name : {"early;", "fussy;", "grand;"})
        CHECK(std::ranges::count(draws, name) == about(300, 50));
    CHECK(std::ranges::adjacent_find(draws) != draws.end());
}

TEST_CASE("a tie is broken evenly, and only among the tied") {
    const std::vector<ConflictCandidate> candidates{{.priority = 1}, {.priority = 1},
                                                    {.priority = 4}, {.priority = 2},
                                                    {.priority = 4}, {.priority = 4}};
    Random random{7};
    std::array<int, 6> wins{};
    for (int i = 0; i < 3000; ++i)
        ++wins.at(choose(ConflictResolution::Priority, candidates, random));
    CHECK(wins[0] + wins[1] + wins[3] == 0);
    for (const int count : {wins[2], wins[4], wins[5]}) CHECK(count == about(1000, 100));
}

TEST_CASE_METHOD(RuleEngineFixture, "a firing records the matches that it was chosen over") {
    const RuleSet set({rule("one", "ping", "ping"), rule("two", "ping", "ping")});
    RuleRun run(set);
    run.memory.add({{}, ping});
    const RecogniseActCycle cycle = run_rules(set, run, ConflictResolution::First, random);
    REQUIRE(cycle.firings.size() == 1);
    REQUIRE(cycle.firings[0].rivals.size() == 1);
    CHECK(cycle.firings[0].rivals[0].rule == RuleKey{1});
}

TEST_CASE_METHOD(RuleEngineFixture,
                 "a rule that retriggers itself is stopped at the limit, and others still fire") {
    const RuleSet set({rule("echo", "ping", "ping", "ping"), rule("hurt", "?a health < 15")});
    RuleRun run(set);
    run.memory.add({{}, ping});
    run.memory.add(health_of(Kite, 12));
    const RecogniseActCycle cycle = run_rules(set, run, ConflictResolution::First, random);
    CHECK(run.firings == max_firings);
    CHECK(cycle.runaway == RuleKey{0});
    CHECK(cycle.firings.size() == 1);
    CHECK(fired(set, run) == "hurt (a = Kite);");
}

TEST_CASE_METHOD(RuleEngineFixture, "a loop of two rules that trigger each other is stopped") {
    const RuleSet set({rule("out", "ping", "ping", "pong"), rule("back", "pong", "pong", "ping")});
    RuleRun run(set);
    run.memory.add({{}, ping});
    CHECK(run_rules(set, run, ConflictResolution::Random, random).runaway);
    CHECK_FALSE(run_rules(set, run, ConflictResolution::Random, random).runaway);
}

TEST_CASE_METHOD(RuleEngineFixture, "a rule that a runaway rule merely triggers is not stopped") {
    const RuleSet set({rule("bystander", "ping"), rule("echo", "ping", "ping", "ping")});
    RuleRun run(set);
    run.memory.add({{}, ping});
    CHECK(run_rules(set, run, ConflictResolution::First, random).runaway == RuleKey{1});
}

TEST_CASE_METHOD(RuleEngineFixture,
                 "a rule with too many matches overflows the memory, which names it") {
    const RuleSet set(
        {rule("hurt", "?a health < 15"),
         rule("all", "?a health > 0 and ?b health > 0 and ?c health > 0 and ?d health > 0")});
    RuleRun run(set);
    for (std::uint32_t ship = 0; ship < 60; ++ship) {
        run.memory.add(health_of(ship, 1));
        if (ship < 7) CHECK_FALSE(run.memory.overflow());
    }
    run.memory.remove(health_of(0, 1));
    CHECK(run.memory.overflow() == RuleKey{1});
    CHECK(run_rules(set, run, ConflictResolution::First, random).firings.empty());
}

TEST_CASE_METHOD(RuleEngineFixture,
                 "matches beyond the firing limit wait for the next cycle, with no runaway") {
    const RuleSet set({rule("hurt", "?a health < 15")});
    RuleRun run(set);
    for (std::uint32_t ship = 0; ship < max_firings + 7; ++ship) run.memory.add(health_of(ship, 1));
    CHECK_FALSE(run_rules(set, run, ConflictResolution::First, random).runaway);
    CHECK(run_rules(set, run, ConflictResolution::First, random).firings.size() == 7);
}

TEST_CASE_METHOD(RuleEngineFixture, "an error in a clause is reported with its offset and a fix") {
    const auto [text, offset, message] = GENERATE(table<const char*, std::size_t, const char*>({
        {"?a helth < 15", 3, "'health'"},
        {"?a holds rely", 9, "'relay'"},
        {"?a health", 3, "has a value"},
        {"?a health low", 10, "takes a number"},
        {"?a dead 1", 3, "true or false"},
        {"?a holds < relay", 3, "not a number"},
        {"?a covers kite", 10, "use a variable"},
        {"health < 15", 0, "put a variable before it"},
        {"?a ping", 3, "has no subject"},
        {"?a health < ?h", 12, "no value yet"},
        {"?a != ?b", 0, "no value yet"},
        {"not ?a dead and ?a health > 1", 16, "no value yet"},
        {"ping or pong", 0, "write two rules"},
        {"not (ping and pong)", 5, "write two rules"},
        {"?a", 0, "expected a fact"},
        {"?a covers ?b and ?c covers ?d and ?e covers ?f and ?g covers ?h and ?i covers ?j and "
         "?k covers ?l and ?m dead",
         102, "at most 12"},
    }));
    INFO(text);
    try {
        rule("faulty", text);
        FAIL("it was accepted");
    } catch (const ConditionError& error) {
        CHECK(error.offset() == offset);
        CHECK_THAT(error.what(), has_text(message));
    }
}

TEST_CASE_METHOD(RuleEngineFixture, "a rule can change and act on only what it has matched") {
    const Rule made = rule("hurt", "?a health < 15");
    CHECK_THROWS_WITH(read_facts(made, "?b dead", lexicon), has_text("no value yet"));
    CHECK_THROWS_WITH(read_facts(made, "?a health < 3", lexicon), has_text("this is a test"));
    CHECK_THROWS_WITH(read_facts(made, "not ping", lexicon), has_text("this is a test"));
    CHECK_THROWS_WITH(read_rule_action(made, "dropp ?a", lexicon), has_text("'drop'"));
    CHECK_THROWS_WITH(read_rule_action(made, "drop ?z", lexicon), has_text("unknown variable"));
    CHECK_THROWS_WITH(read_rule_action(made, "drop", lexicon), has_text("takes 1 variable"));
}

TEST_CASE_METHOD(RuleEngineFixture, "a rule is left as it was if its clauses cannot be read") {
    Rule made = rule("hurt", "?a health < 15");
    CHECK_THROWS(read_clauses(made, "?b covers ?a and ?b flies", lexicon));
    CHECK(made.when.size() == 1);
    CHECK(made.variables.size() == 1);
}

TEST_CASE("bindings keep and order their values as a vector would") {
    Random random{5};
    const auto draw = [&] {
        std::pair<Bindings, std::vector<Value>> both;
        for (std::size_t left = random.below(max_variables + 1); left > 0; --left) {
            const Value value = random.chance(0.8f)
                                    ? Value::number(-1)
                                    : Value{static_cast<Value::Kind>(random.below(4)),
                                            static_cast<std::uint32_t>(random.below(2))};
            both.first.push_back(value);
            both.second.push_back(value);
        }
        return both;
    };
    for (int i = 0; i < 1000; ++i) {
        const auto [a, plain_a] = draw();
        const auto [b, plain_b] = draw();
        REQUIRE(a.size() == plain_a.size());
        for (std::size_t k = 0; k < a.size(); ++k) REQUIRE((a[k] == plain_a[k]));
        REQUIRE(((a <=> b) == (plain_a <=> plain_b)));
        REQUIRE((a == b) == (plain_a == plain_b));
    }
}

TEST_CASE("a guard over a blackboard refuses a variable") {
    Schema schema;
    schema.add_number("health");
    CHECK_THROWS_WITH(Condition("?a health < 1", schema), has_text("only a rule"));
    CHECK_THROWS_WITH(Condition("?a", schema), has_text("only a rule"));
}

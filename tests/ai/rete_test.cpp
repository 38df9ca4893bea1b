// Tests of the Rete network and working memory, including a comparison with a naive matcher.
#include <ranges>

#include "ai/naive_matcher.hpp"
#include "support/catch.hpp"
#include "toroids/ai/core/random.hpp"
#include "toroids/ai/rules/rete.hpp"

using namespace toroids::ai;

namespace {

// Generates random rules and facts. It uses few attributes and values, so that facts often join
// with each other and with themselves.
struct RandomRuleGenerator {
    Random random;

    Value value() {
        const auto which = static_cast<std::uint32_t>(random.below(3));
        return random.chance(0.5f) ? Value::thing(which) : Value::number(static_cast<float>(which));
    }
    Attribute attribute() { return static_cast<Attribute>(random.below(3)); }
    Triple fact() { return {value(), attribute(), value()}; }

    Operand operand(std::size_t& bound, bool may_bind) {
        if (may_bind && bound < 4 && random.chance(0.45f)) return static_cast<Variable>(bound++);
        if (bound > 0 && random.chance(0.7f)) return static_cast<Variable>(random.below(bound));
        return value();
    }

    Clause clause(std::size_t& bound) {
        Clause made{.negated = random.chance(0.3f)};
        if (random.chance(0.35f)) made.relation = static_cast<ComparisonOperator>(random.below(6));
        std::size_t after = bound;
        if (bound > 0 && random.chance(0.15f)) {
            made.subject = static_cast<Variable>(random.below(bound));
        } else {
            made.attribute = attribute();
            made.subject = operand(after, true);
        }
        made.value = operand(after, made.attribute && made.relation == ComparisonOperator::Equal);
        if (!made.negated) bound = after;
        return made;
    }

    // Some rules start with the previous rule's first clauses, so that join nodes are shared.
    std::vector<Rule> rules(std::size_t count) {
        std::vector<Rule> made;
        Rule rule;
        std::vector<std::size_t> bound{0};  // The number of bound variables after each clause.
        while (made.size() < count) {
            rule.when.resize(random.below(std::min<std::size_t>(rule.when.size(), 3) + 1));
            bound.resize(rule.when.size() + 1);
            for (std::size_t more = 1 + random.below(3); more > 0; --more) {
                bound.push_back(bound.back());
                rule.when.push_back(clause(bound.back()));
            }
            made.push_back(rule);
        }
        return made;
    }
};

std::set<RuleMatch> matches_in(const WorkingMemory& memory) {
    const auto keys = std::views::keys(memory.matches());
    return {keys.begin(), keys.end()};
}

std::vector<Rule> rules_from(std::initializer_list<const char*> texts) {
    Lexicon lexicon;
    lexicon.add_attribute("health", {true, Value::Kind::Number});
    lexicon.add_attribute("covers", {true, Value::Kind::Thing});
    std::vector<Rule> rules;
    for (const char* text : texts) read_clauses(rules.emplace_back(), text, lexicon);
    return rules;
}

Triple health(std::uint32_t ship, float amount) {
    return {Value::thing(ship), Attribute{0}, Value::number(amount)};
}

}  // namespace

TEST_CASE("Rete equals a naive matcher after every step of random adds and removes") {
    std::size_t joined = 0;
    std::size_t negated = 0;
    for (std::uint64_t seed = 1; seed <= 40; ++seed) {
        RandomRuleGenerator generator{{seed}};
        const std::vector<Rule> rules = generator.rules(10);
        WorkingMemory memory(std::make_shared<const ReteNetwork>(rules));
        std::set<Triple> facts;
        // Mostly add facts in the first half, and mostly remove them in the second.
        for (int step = 0; step < 120; ++step) {
            INFO("seed " << seed << ", step " << step);
            Triple fact = generator.fact();
            if (generator.random.chance(step < 60 ? 0.75f : 0.25f)) {
                REQUIRE(memory.add(fact) == facts.insert(fact).second);
            } else {
                if (const auto near = facts.lower_bound(fact); near != facts.end()) fact = *near;
                REQUIRE(memory.remove(fact) == (facts.erase(fact) > 0));
            }
            const std::set<RuleMatch> found = matches_in(memory);
            REQUIRE((found == testing::NaiveMatcher(rules, facts).matches()));
            for (const RuleMatch& match : found) {
                const Rule& rule = rules[static_cast<std::size_t>(match.rule)];
                if (match.bindings.size() > 2) ++joined;
                if (std::ranges::any_of(rule.when, &Clause::negated)) ++negated;
            }
        }
    }
    // Check that the random cases exercised joins and negation.
    CHECK(joined > 5000);
    CHECK(negated > 5000);
}

TEST_CASE("rules share alpha nodes for equal tests, and join nodes for equal first clauses") {
    const ReteNetwork network(rules_from({"?a health < 15 and ?b covers ?a",
                                          "?x health < 15 and ?y covers ?x and ?y health > 45",
                                          "?a covers ?b and not ?b health < 15"}));
    CHECK(network.alpha_node_count() == 3);
    CHECK(network.join_count() == 5);
}

TEST_CASE("a copy of a working memory is independent of the original") {
    WorkingMemory memory(std::make_shared<const ReteNetwork>(rules_from({"?a health < 15"})));
    memory.add(health(1, 10));
    WorkingMemory copy = memory;
    memory.remove(health(1, 10));
    copy.add(health(2, 5));
    CHECK(memory.matches().empty());
    CHECK(copy.matches().size() == 2);
}

TEST_CASE("replacing a value does not interrupt a match that holds for both") {
    WorkingMemory memory(std::make_shared<const ReteNetwork>(rules_from({"?a health < 15"})));
    const Triple kept{Value::thing(2), Attribute{1}, Value::thing(1)};
    memory.add(kept);
    memory.add(health(1, 12));
    memory.mark_fired(memory.matches().begin()->first);

    memory.replace(Attribute{0}, {health(1, 9)});
    CHECK(std::ranges::equal(memory.facts(), std::set{health(1, 9), kept}));
    CHECK(memory.matches().begin()->second.fired);

    memory.replace(Attribute{0}, {health(1, 80)});
    memory.replace(Attribute{0}, {health(1, 9)});
    CHECK_FALSE(memory.matches().begin()->second.fired);
}

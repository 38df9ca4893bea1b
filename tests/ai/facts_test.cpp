// Tests of fact sets, planner literals and the polled daemon.
#include <bitset>

#include "ai/planning_helpers.hpp"
#include "support/catch.hpp"
#include "toroids/ai/core/random.hpp"
#include "toroids/ai/knowledge/daemon.hpp"

using namespace toroids::ai;
using namespace toroids::ai::testing;

TEST_CASE("a fact set agrees with std::bitset over all 128 facts") {
    Random random{1};
    FactSet set;
    std::bitset<FactSet::capacity> plain;
    for (int i = 0; i < 500; ++i) {
        const std::size_t index = random.below(FactSet::capacity);
        plain[index] = random.chance(0.5f);
        set.set(flag(index), plain[index]);
        std::vector<FlagKey> members;
        std::vector<FlagKey> expected;
        set.for_each([&](FlagKey key) { members.push_back(key); });
        for (std::size_t k = 0; k < plain.size(); ++k) {
            if (plain[k]) expected.push_back(flag(k));
        }
        REQUIRE(members == expected);
        REQUIRE(set.has(flag(index)) == plain[index]);
        REQUIRE(set.count() == std::ssize(expected));
        REQUIRE(set.any() == plain.any());
    }
}

TEST_CASE("literals test and change only the facts that they name") {
    const Literals literals{facts_at({1, 70}), facts_at({2, 127})};
    CHECK(literals.hold_in(facts_at({1, 5, 70})));
    CHECK_FALSE(literals.hold_in(facts_at({1, 70, 127})));
    CHECK(literals.unmet_in(facts_at({1, 127})) == Literals{facts_at({70}), facts_at({127})});
    CHECK(literals.applied_to(facts_at({2, 5})) == facts_at({1, 5, 70}));
    CHECK(literals.without({facts_at({1, 2}), {}}) == Literals{facts_at({70}), facts_at({2, 127})});
}

TEST_CASE("literals are read from text, and described in the schema's order") {
    const NamedFactsFixture facts{"armed", "seen", "hurt"};
    const Literals literals = facts.literals("not not hurt and (NOT Seen and armed) and armed");
    CHECK(describe(literals, facts.schema) == "armed, not seen, hurt");
    CHECK(describe(Literals{}, facts.schema).empty());
}

TEST_CASE("a condition that is not a list of literals is rejected, with its offset") {
    NamedFactsFixture facts{"armed", "seen"};
    facts.schema.add_number("health");
    const auto error_of = [&](std::string_view text) {
        try {
            return describe(facts.literals(text), facts.schema);
        } catch (const ConditionError& error) {
            return std::to_string(error.offset()) + ": " + error.what();
        }
    };
    CHECK_THAT(error_of("armed or seen"), has_text("a planner cannot use 'or'"));
    CHECK_THAT(error_of("not (armed and seen)"), has_text("cannot use 'and'"));
    CHECK_THAT(error_of("health < 1"), has_text("cannot use '<'"));
    CHECK_THAT(error_of("true"), has_text("cannot use 'true'"));
    CHECK_THAT(error_of("seen and health"), has_text("9: 'health' is a number"));
    CHECK_THAT(error_of("armed and not armed"), has_text("14: 'armed' cannot be both"));
    CHECK_THAT(error_of("armd"), has_text("'armd'"));
}

TEST_CASE("a daemon computes its answer on the first poll, and then once per period") {
    Daemon<int> daemon;
    std::string answers;
    for (const int now : {0, 0, 2, 3, 5, 9}) {
        answers += std::to_string(daemon.poll({now}, {3}, [&] { return now; }));
    }
    CHECK(answers == "000339");
}

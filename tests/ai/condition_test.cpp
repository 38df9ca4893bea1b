// Tests of the condition language: evaluation, precedence, error messages and evidence.
#include "toroids/ai/knowledge/condition.hpp"

#include <array>

#include "support/catch.hpp"
#include "toroids/ai/core/random.hpp"

using namespace toroids::ai;

namespace {

struct ConditionFixture {
    Schema schema;
    FlagKey shielded = schema.add_flag("shielded");
    FlagKey armed = schema.add_flag("armed");
    NumberKey health = schema.add_number("health");
    Blackboard board;

    bool holds(std::string_view text) const { return Condition(text, schema).holds(board); }

    std::string error_of(const std::string& text) const {
        try {
            return holds(text) ? "true" : "false";
        } catch (const ConditionError& error) {
            return std::to_string(error.offset()) + ": " + error.what();
        }
    }

    // Returns a random formula and its expected value.
    std::pair<std::string, bool> random_formula(Random& random, int depth) const {
        const float h = board.get(health);
        const std::array<std::pair<std::string, bool>, 10> atoms{{{"shielded", board.get(shielded)},
                                                                  {"armed", board.get(armed)},
                                                                  {"true", true},
                                                                  {"false", false},
                                                                  {"health < 1", h < 1},
                                                                  {"health<=1", h <= 1},
                                                                  {"1 > health", 1 > h},
                                                                  {"health >= 1.0", h >= 1},
                                                                  {"health == 1", h == 1},
                                                                  {"health != 1", h != 1}}};
        if (depth == 0) return atoms.at(random.below(atoms.size()));
        const auto [left, a] = random_formula(random, depth - 1);
        const auto [right, b] = random_formula(random, depth - 1);
        switch (random.below(3)) {
            case 0: return {"(" + left + " and " + right + ")", a && b};
            case 1: return {"(" + left + " or " + right + ")", a || b};
            default: return {"not " + left, !a};
        }
    }
};

}  // namespace

TEST_CASE_METHOD(ConditionFixture, "random compiled conditions agree with direct evaluation") {
    Random random{3};
    for (int i = 0; i < 2000; ++i) {
        board.set(shielded, random.chance(0.5f));
        board.set(armed, random.chance(0.5f));
        board.set(health, static_cast<float>(random.below(3)));
        const auto [text, expected] = random_formula(random, i % 5);
        CAPTURE(text);
        REQUIRE(holds(text) == expected);
    }
}

TEST_CASE_METHOD(ConditionFixture,
                 "'not' binds tighter than 'and', and 'and' than 'or', in any letter case") {
    CHECK(holds("true or false and false"));
    CHECK_FALSE(holds("not false and false"));
    CHECK(holds("NOT Shielded AND Health > -0.5"));
    CHECK(Condition().holds(board));
}

TEST_CASE_METHOD(ConditionFixture, "a condition error gives its offset and a fix") {
    CHECK(error_of("armed and helth < 1") == "10: unknown fact 'helth'; did you mean 'health'?");
    CHECK_THAT(error_of("health"), has_text("0: 'health' is a number"));
    CHECK_THAT(error_of("armed > 1"), has_text("0: 'armed' is true or false"));
    CHECK_THAT(error_of("armed && shielded"), has_text("write 'and'"));
    CHECK_THAT(error_of("health = 1"), has_text("write '=='"));
    CHECK_THAT(error_of("health < 0,3"), has_text("9: expected a fact, or a number such as 0.5"));
    CHECK_THAT(error_of("health < -inf"), has_text("10: unknown fact 'inf'"));
    CHECK_THAT(error_of("health < 1e99"), has_text("9: expected"));
    CHECK_THAT(error_of("health < 0x10"), has_text("9: expected"));
    CHECK_THAT(error_of("(armed"), has_text("6: expected ')'"));
    CHECK_THAT(error_of(""), has_text("the condition ends"));
    CHECK_THAT(error_of(std::string(500, '(')), has_text("nests more than 32"));
    CHECK_THAT(error_of(std::string(5000, 'a')), has_text("longer than 1000"));
}

TEST_CASE_METHOD(ConditionFixture, "evidence lists the facts that decided the answer") {
    board.set(health, 0.254f);
    const Condition condition("health < 0.3 and not shielded or armed", schema);
    CHECK(condition.evidence(board, schema) == "health = 0.25, not shielded");
}

TEST_CASE_METHOD(ConditionFixture, "a schema refuses a repeated name, and more facts than fit") {
    CHECK_THROWS_WITH(schema.add_number("Armed"), has_text("exists already"));
    for (std::size_t i = 1; i < Blackboard::max_numbers; ++i)
        schema.add_number("number" + std::to_string(i));
    CHECK_THROWS_WITH(schema.add_number("one_more"), has_text("no room"));
}

TEST_CASE_METHOD(ConditionFixture, "a schema holds 64 numbers, and conditions read each of them") {
    for (int i = 1; i < 64; ++i)
        board.set(schema.add_number("number" + std::to_string(i)), static_cast<float>(i));
    for (int i = 1; i < 64; ++i) {
        const std::string name = "number" + std::to_string(i);
        CHECK(holds(name + " >= " + std::to_string(i)));
        CHECK(holds(name + " <= " + std::to_string(i)));
    }
    CHECK(board.get(health) == 0);
}

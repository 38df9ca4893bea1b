// Tests of arithmetic in conditions: values against direct evaluation, bounds, evidence and errors.
#include <algorithm>
#include <array>
#include <cmath>
#include <limits>
#include <string>

#include "support/catch.hpp"
#include "toroids/ai/core/random.hpp"
#include "toroids/ai/knowledge/condition.hpp"
#include "toroids/ai/knowledge/effects.hpp"
#include "toroids/ai/knowledge/lint.hpp"
#include "toroids/ai/knowledge/literals.hpp"
#include "toroids/ai/rules/rule.hpp"

using namespace toroids::ai;

namespace {

struct ArithmeticFixture {
    static constexpr float infinite = std::numeric_limits<float>::infinity();

    // An expression's text and its value. `level` is 0 for a sum, 1 for a product and 2 otherwise.
    struct Sample {
        std::string text;
        float value = 0;
        int level = 2;

        std::string text_at(int needed) const { return level < needed ? "(" + text + ")" : text; }
    };

    Schema schema;
    NumberKey gap = schema.add_number("gap", non_negative);
    NumberKey speed = schema.add_number("speed");
    NumberKey health = schema.add_number("health", zero_to_one);
    NumberKey fuel = schema.add_number("fuel", zero_to_hundred);
    FlagKey armed = schema.add_flag("armed");
    Blackboard board;

    bool holds(std::string_view text) const { return Condition(text, schema).holds(board); }

    std::string error_of(const std::string& text) const {
        try {
            return holds(text) ? "true" : "false";
        } catch (const ConditionError& error) {
            return std::to_string(error.offset()) + ": " + error.what();
        }
    }

    static float quotient(float a, float b) {
        if (b != 0) return a / b;
        return a == 0 || std::isnan(a) ? NAN : std::copysign(infinite, a);
    }

    // The text has only the brackets that precedence needs.
    Sample random_sample(Random& random, int depth) const {
        const std::array<Sample, 8> atoms{{{"gap", board.get(gap)},
                                           {"speed", board.get(speed)},
                                           {"health", board.get(health)},
                                           {"0", 0},
                                           {"2", 2},
                                           {"-3", -3},
                                           {"25e-2", 0.25f},
                                           {"50%", 0.5f}}};
        if (depth == 0) return atoms.at(random.below(atoms.size()));
        const Sample a = random_sample(random, depth - 1);
        const Sample b = random_sample(random, random.chance(0.5f) ? depth - 1 : 0);
        const std::string space = random.chance(0.5f) ? " " : "";
        const auto binary = [&](const char* sign, float value, int level) {
            return Sample{a.text_at(level) + space + sign + space + b.text_at(level + 1), value,
                          level};
        };
        const std::string both = "(" + a.text + "," + space + b.text + ")";
        const bool has_nan = std::isnan(a.value) || std::isnan(b.value);
        switch (random.below(8)) {
            case 0: return binary("+", a.value + b.value, 0);
            case 1: return binary("-", a.value - b.value, 0);
            case 2: return binary("*", a.value * b.value, 1);
            case 3: return binary("/", quotient(a.value, b.value), 1);
            case 4: return {"-" + a.text_at(2), -a.value};
            case 5: return {"abs(" + a.text + ")", std::abs(a.value)};
            case 6: return {"min" + both, has_nan ? NAN : std::min(a.value, b.value)};
            default: return {"max" + both, has_nan ? NAN : std::max(a.value, b.value)};
        }
    }

    // Gives each fact a random value, and returns random bounds that hold those values.
    BlackboardBounds set_random_facts(Random& random) {
        const std::array values{-infinite, -4.0f, -0.5f, -0.0f, 0.0f, 0.25f, 1.0f, 2.0f, infinite};
        BlackboardBounds bounds;
        for (const NumberKey key : {gap, speed, health}) {
            std::array<float, 3> picks{};
            for (float& pick : picks) pick = values.at(random.below(values.size()));
            std::ranges::sort(picks);
            board.set(key, picks[1]);
            bounds.numbers.at(static_cast<std::size_t>(key)) = {picks[0], picks[2]};
        }
        return bounds;
    }
};

}  // namespace

TEST_CASE_METHOD(
    ArithmeticFixture,
    "random arithmetic agrees with direct evaluation, and bounds never rule out its result") {
    Random random{21};
    int ruled_out = 0;
    for (int i = 0; i < 3000; ++i) {
        const BlackboardBounds bounds = set_random_facts(random);
        const Sample a = random_sample(random, 1 + i % 4);
        const Sample b = random_sample(random, i % 3);
        const std::array<std::pair<const char*, bool>, 4> comparisons{
            {{"<", a.value < b.value},
             {">=", a.value >= b.value},
             {"==", a.value == b.value},
             {"!=", std::islessgreater(a.value, b.value)}}};
        const auto [sign, expected] = comparisons.at(random.below(comparisons.size()));
        // The `1 *` keeps `gap < --50%` from being a plain comparison, which takes no percentage.
        const std::string text = a.text + sign + "1 * " + b.text_at(2);
        CAPTURE(text);
        REQUIRE(holds(text) == expected);
        const std::string negated = "not (" + text + ")";
        REQUIRE(Condition(expected ? text : negated, schema).can_hold(bounds));
        if (!Condition(expected ? negated : text, schema).can_hold(bounds)) ++ruled_out;
    }
    CHECK(ruled_out > 500);
}

TEST_CASE_METHOD(ArithmeticFixture, "signs in numbers and in facts' names are not operators") {
    board.set(gap, 5);
    board.set(speed, 2);
    CHECK(holds("gap-speed == 3 and gap -1 == +4 and (gap) > 1E+0 and max(1,gap,2) == 5"));
    board.set(schema.add_number("gap-speed"), 7);
    board.set(schema.add_number("min"), 1);
    board.set(schema.add_flag("has-key"), true);
    CHECK(holds("has-key and GAP-speed == 7 and gap-speed*2 == 14 and gap - speed == 3"));
    CHECK(holds("min(min, 4) == min and fuel > -50% and ((gap + 1) * 2 > 11 or armed)"));
}

TEST_CASE_METHOD(ArithmeticFixture, "evidence, tests() and the lint see through arithmetic") {
    const Condition soon("gap / speed < 2 * health + 1", schema);
    CHECK_THAT(soon.evidence(board, schema), has_text("gap / speed is undefined"));
    board.set(gap, 90);
    CHECK_THAT(soon.evidence(board, schema), has_text("gap / speed = infinity"));
    board.set(speed, 60);
    CHECK(soon.evidence(board, schema) ==
          "gap = 90, speed = 60, gap / speed = 1.5, health = 0, 2 * health + 1 = 1");
    CHECK((soon.tests(speed) && soon.tests(health) && !soon.tests(fuel)));

    CHECK(lint_condition(soon.text(), schema).empty());
    CHECK_THAT(lint_condition("health * 2 > 5", schema).at(0).what(), has_text("always false"));
    CHECK_THAT(lint_condition("gap + 1 > health / 2", schema).at(0).what(),
               has_text("always true"));
}

TEST_CASE_METHOD(ArithmeticFixture, "faulty arithmetic gives its offset and a fix") {
    const auto [text, error] = GENERATE(table<std::string, std::string>(
        {{"gap / speed", "4: 'gap / speed' is a number; compare it"},
         {"gap + armed > 1", "6: 'armed' is true or false"},
         {"(gap < 1) + 1 > 1", "5: '<' gives true or false"},
         {"gap * sped > 1", "6: unknown fact 'sped'"},
         {"gap * * 2 > 1", "6: expected a fact"},
         {"gap > 1 +", "9: expected a fact or a number, but the condition ends"},
         {"sqrt(gap) > 1", "0: 'sqrt' is not a function"},
         {"abs(gap, 1) > 1", "0: 'abs' takes one number"},
         {"min(gap) > 1", "0: 'min' takes two numbers or more"},
         {"fuel - 10 > 30%", "12: 'fuel' runs to 100, so a percentage in arithmetic is ambiguous"},
         {"gap > " + std::string(900, '-') + "1", "nests more than 32"},
         {"gap > " + std::string(900, '('), "nests more than 32"}}));
    CHECK_THAT(error_of(text), has_text(error));
}

TEST_CASE_METHOD(ArithmeticFixture,
                 "arithmetic is limited only by a condition's length and depth") {
    std::string sum = "496==1";
    for (int i = 1; i < 496; ++i) sum += "+1";
    CHECK(holds(sum));
    std::string calls;
    for (int i = 0; i < 200; ++i) calls += "abs(";
    CHECK_THAT(error_of(calls), has_text("nests more than 32"));
}

TEST_CASE_METHOD(ArithmeticFixture, "rules, literals and effects refuse arithmetic by name") {
    const auto refusal = has_text("cannot use arithmetic");
    Lexicon lexicon;
    lexicon.add_attribute("health", {true, Value::Kind::Number});
    for (const char* text :
         {"?a health - 5 < 3", "?a health < 3 + 1", "?a health*2 < 3", "?a health < 2*3",
          "?a health == ?h and ?b health < ?h/2", "?a health == ?h and abs(?h) < 2"}) {
        CAPTURE(text);
        Rule rule;
        CHECK_THROWS_WITH(read_clauses(rule, text, lexicon), refusal);
    }
    CHECK_THROWS_WITH(compile_literals("gap / speed < 2", schema), refusal);
    Effects effects;
    CHECK_THROWS_WITH(add_effects(effects, "fuel = fuel * 2", schema), refusal);
    CHECK_THROWS_WITH(add_effects(effects, "fuel -= gap/2", schema), refusal);
}

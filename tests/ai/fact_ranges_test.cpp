// Tests of what depends on a fact's range: percentages, the lint of constant comparisons, and
// can_hold().
#include "support/catch.hpp"
#include "toroids/ai/core/random.hpp"
#include "toroids/ai/knowledge/lint.hpp"
#include "toroids/ai/rules/rule.hpp"

using namespace toroids::ai;

namespace {

struct FactRangeFixture {
    Schema schema;
    FlagKey alarm = schema.add_flag("alarm");
    NumberKey share = schema.add_number("share", zero_to_one);
    NumberKey points = schema.add_number("points", zero_to_hundred);
    NumberKey range = schema.add_number("range", non_negative);
    Lexicon lexicon;
    Attribute health =
        lexicon.add_attribute("health", {true, Value::Kind::Number, {}, zero_to_hundred});

    static std::string first_of(const std::vector<ConditionError>& mistakes) {
        return mistakes.empty() ? "" : mistakes.front().what();
    }
};

}  // namespace

TEST_CASE_METHOD(FactRangeFixture, "50% is half of a fact, whatever its scale") {
    Blackboard board;
    board.set(share, 0.5f);
    board.set(points, 50);
    CHECK(Condition("share == 50% and points == 50% and 49.5% < points", schema).holds(board));
    CHECK_THROWS_WITH(Condition("range < 50%", schema), has_text("not a share"));
    CHECK_THROWS_WITH(Condition("share < %", schema), has_text("such as 0.5 or 50%"));

    Rule rule;
    read_clauses(rule, "?a health < 50% and ?a health ?h and ?h > 20%", lexicon);
    CHECK((rule.when[0].value == Operand(Value::number(50))));
    CHECK((rule.when[2].value == Operand(Value::number(20))));
}

TEST_CASE_METHOD(FactRangeFixture,
                 "the lint reports a comparison that a fact's range makes constant") {
    const auto lint = [&](const char* text) { return first_of(lint_condition(text, schema)); };
    CHECK(lint("alarm or share < 50") ==
          "'share' runs from 0 to 1 here, so this comparison is always true; write 50%");
    CHECK(lint_condition("alarm or share < 50", schema).at(0).offset() == 17);
    CHECK_THAT(lint("not (2 < share)"), has_text("always false"));
    CHECK_THAT(lint("share <= 1"), has_text("always true"));
    CHECK_THAT(lint("share == 150%"), has_text("always false"));
    CHECK_THAT(lint("range < 0"), has_text("is never less than 0"));
    CHECK(lint("share < 1 and share > 0 and share == 1 and range > 1e9 and range < share").empty());

    const auto lint_rule = [&](const char* text) { return first_of(lint_clauses(text, lexicon)); };
    CHECK_THAT(lint_rule("?a health > 100"), has_text("always false"));
    CHECK_THAT(lint_rule("?a health ?h and ?h < 200"), has_text("always true"));
    CHECK_THAT(lint_rule("?a health < 0.4"), has_text("write 40%"));
    CHECK(lint_rule("?a health < 40 and ?a health > 0.5%").empty());
}

TEST_CASE_METHOD(FactRangeFixture, "can_hold agrees with trying every value within the bounds") {
    Random random{GENERATE(Catch::Generators::range<std::uint64_t>(1, 200))};
    const std::array signs{"<", "<=", ">", ">=", "==", "!="};
    const std::array joins{" and ", " or ", " and not ", " or not "};
    const std::string text = std::string(random.chance(0.5f) ? "not " : "") + "alarm" +
                             joins.at(random.below(joins.size())) + "range " +
                             signs.at(random.below(signs.size())) + " " +
                             std::to_string(random.below(6));
    const std::size_t low = random.below(4);
    const std::size_t high = low + random.below(3);
    const bool may_be_true = random.chance(0.6f);
    const bool stays_true = may_be_true && random.chance(0.4f);
    BlackboardBounds bounds;
    bounds.may_be_true.set(alarm, may_be_true);
    bounds.stay_true.set(alarm, stays_true);
    bounds.numbers.at(2) = {static_cast<float>(low), static_cast<float>(high)};

    const Condition condition(text, schema);
    bool has_held = false;
    for (const bool flag : {stays_true, may_be_true}) {
        for (std::size_t halves = 2 * low; halves <= 2 * high; ++halves) {
            Blackboard board;
            board.set(alarm, flag);
            board.set(range, static_cast<float>(halves) / 2);
            has_held = has_held || condition.holds(board);
        }
    }
    CAPTURE(text, low, high, may_be_true, stays_true);
    CHECK(condition.can_hold(bounds) == has_held);
}

// Tests of utility selection, hill climbing and pacing.
#include <limits>
#include <ranges>

#include "ai/planning_helpers.hpp"
#include "support/catch.hpp"
#include "toroids/ai/decide/hill_climb.hpp"
#include "toroids/ai/decide/pacing.hpp"
#include "toroids/ai/decide/utility.hpp"

using namespace toroids::ai;
using namespace toroids::ai::testing;

namespace {

using CurveShape = ResponseCurve::Shape;

std::array<float, 2> either_side(float x, float step_scale) {
    return {x - step_scale, x + step_scale};
}

// Returns the ticks of the first three phase changes, with `stress` applied up to `until_tick`.
std::vector<int> phase_change_ticks(float stress, int until_tick) {
    Pacing pacing;
    std::vector<int> changes;
    for (int tick = 1; changes.size() < 3; ++tick) {
        if (!pacing.update({}, tick <= until_tick ? stress : 0, {tick})) continue;
        changes.push_back(tick);
        CHECK(pacing.phase == static_cast<Phase>(changes.size() % 3));
        CHECK((pacing.intensity >= 0 && pacing.intensity <= 1));
    }
    return changes;
}

}  // namespace

TEST_CASE("a curve rises from 0 to 1, either way round, and is flat beyond its ends") {
    const auto [shape, at_a_quarter] =
        GENERATE(table<CurveShape, float>({{CurveShape::Linear, 0.25f},
                                           {CurveShape::Late, 0.0625f},
                                           {CurveShape::Early, 0.4375f},
                                           {CurveShape::Smooth, 0.15625f}}));
    const ResponseCurve rising{10, 50, shape};
    const ResponseCurve falling{50, 10, shape};
    const float infinity = std::numeric_limits<float>::infinity();
    CHECK(rising(20) == at_a_quarter);
    CHECK(falling(40) == at_a_quarter);
    CHECK(rising(-infinity) == 0);
    CHECK(rising(infinity) == 1);
    CHECK(falling(infinity) == 0);
    CHECK(falling(0) == 1);
}

TEST_CASE("an option's score is its weight times its considerations, and any can veto it") {
    NamedFactsFixture facts{"armed"};
    facts.board.numbers = {0.5f, 1, 0};
    for (const char* name : {"half", "one", "zero"}) facts.schema.add_number(name);
    Option option{.weight = 0.8f};
    const auto score = [&] {
        return UtilitySelector({option}, facts.schema).score({}, facts.board);
    };
    CHECK(score() == 0.8f);
    option.considerations = {{NumberKey{0}}};
    CHECK(score() == 0.4f);
    SECTION("the product of several considerations is compensated") {
        option.considerations.push_back({NumberKey{0}});
        CHECK(score() > 0.2f);
        CHECK(score() < 0.4f);
    }
    SECTION("a consideration vetoes") {
        option.considerations.push_back({NumberKey{2}});
        CHECK(score() == 0);
    }
    SECTION("its condition vetoes") {
        option.when = facts.when("armed");
        CHECK(score() == 0);
    }
}

TEST_CASE("the best option is chosen, but it must beat the current one by the momentum") {
    const auto pick = [](float first, float second, std::optional<OptionKey> current) {
        Choice choice{.option = current};
        choose({{{.weight = first}, {.weight = second}}, Schema()}, choice, {});
        CHECK(choice.scores[0] == first);
        CHECK(choice.scores[1] == second);
        return choice.option;
    };
    CHECK(pick(0.5f, 0.6f, {}) == OptionKey{1});
    CHECK(pick(0.5f, 0.5f, {}) == OptionKey{0});
    CHECK(pick(0.5f, 0.625f, OptionKey{0}) == OptionKey{0});
    CHECK(pick(0.625f, 0.5f, OptionKey{1}) == OptionKey{1});
    CHECK(pick(0.63f, 0.5f, OptionKey{1}) == OptionKey{0});
    CHECK_FALSE(pick(0, 0, OptionKey{1}));
}

TEST_CASE("a selector may have hundreds of options, and choosing again reuses the scores' memory") {
    std::vector<Option> options(300, {.weight = 0.5f});
    options.back().weight = 2;
    const UtilitySelector selector(options, Schema());
    Choice choice;
    choose(selector, choice, {});
    const float* storage = choice.scores.begin();
    choose(selector, choice, {});
    CHECK(choice.option == OptionKey{299});
    CHECK(choice.scores.size() == 300);
    CHECK(choice.scores.begin() == storage);
}

TEST_CASE("hill climbing approaches the maximum in shrinking steps, within its budget") {
    for (int budget = 1; budget < 30; ++budget) {
        int calls = 0;
        const auto height = [&](float x) {
            ++calls;
            return -std::abs(x - 3.3f);
        };
        const HillClimbResult<float> result = hill_climb(0.0f, either_side, height, budget);
        REQUIRE(result.evaluations == calls);
        REQUIRE(calls <= budget);
        REQUIRE(result.score == height(result.best));
        if (budget > 20) REQUIRE(result.best == 3.25f);
    }
}

TEST_CASE("hill climbing stays at the start when the score is flat") {
    const HillClimbResult<float> result =
        hill_climb(2.0f, either_side, [](float) { return 1.0f; }, 100);
    CHECK(result.best == 2);
    CHECK(result.evaluations == 7);
}

TEST_CASE("hill climbing accepts a lazy range of neighbours that refers to the candidate") {
    const auto lazily = [](const int& x, float) {
        return std::views::iota(1, 4) | std::views::transform([&x](int step) { return x + step; });
    };
    CHECK(hill_climb(0, lazily, [](int x) { return static_cast<float>(x); }, 4).best == 3);
}

TEST_CASE("hill climbing over points crosses the seam") {
    const Torus space({1000, 600});
    const Point summit = space.point({60, 550});
    const auto height = [&](Point at) { return -space.distance(at, summit); };
    CHECK(climb_from(space, space.point({930, 40}), 40, height, 100).score > -8);
}

TEST_CASE("pacing gives a player who is coping a long build-up and a short lull") {
    CHECK(phase_change_ticks(0, 0) == std::vector{1800, 2100, 2460});
}

TEST_CASE("pacing peaks at once under stress, and its lull lasts until calm, up to a limit") {
    CHECK(phase_change_ticks(0.5f, 9999) == std::vector{2, 302, 1502});
    CHECK(phase_change_ticks(0.5f, 300).back() == about(1000, 1));
}

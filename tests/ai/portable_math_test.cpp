// The portable functions, against the C library's in double precision.
#include "toroids/ai/core/portable_math.hpp"

#include <array>
#include <cmath>
#include <limits>

#include "support/catch.hpp"
#include "toroids/ai/core/random.hpp"
#include "toroids/ai/space/vec2.hpp"

using namespace toroids::ai;

namespace {

constexpr float endless = std::numeric_limits<float>::infinity();

// A zero must have the right sign too.
bool is_within_one_float(float result, double exact) {
    const auto nearest = static_cast<float>(exact);
    if (std::isnan(nearest)) return std::isnan(result);
    return std::signbit(result) == std::signbit(nearest) &&
           (result == nearest ||
            (std::isfinite(nearest) && std::nextafter(nearest, result) == result));
}

// Returns the names of the functions that are wrong at this point.
std::string functions_wrong_at(float x, float y) {
    std::string wrong;
    const auto check = [&](const char* name, float result, double exact) {
        if (!is_within_one_float(result, exact)) wrong += name;
    };
    const double wide = x;
    if (!std::isfinite(x) || std::abs(x) < 1e6f) {
        check("sin ", portable::sin(x), std::sin(wide));
        check("cos ", portable::cos(x), std::cos(wide));
    }
    check("atan2 ", portable::atan2(y, x), std::atan2(double{y}, wide));
    check("asin ", portable::asin(x), std::asin(wide));
    check("acos ", portable::acos(x), std::acos(wide));
    check("log ", portable::log(x), std::log(wide));
    check("exp ", portable::exp(x), x > 88.722835f ? HUGE_VAL : std::exp(wide));
    return wrong;
}

}  // namespace

TEST_CASE("each portable function gives the nearest float or its neighbour") {
    Random random{1};
    const float range = GENERATE(1e-3f, 1.0f, 7.0f, 110.0f, 1e6f, 1e38f);
    for (int i = 0; i < 20000; ++i) {
        const Vec2 at{random.between(-range, range), random.between(-range, range)};
        const std::string wrong = functions_wrong_at(at.x, at.y);
        if (!wrong.empty()) FAIL(wrong << "at " << at.x << ", " << at.y);
    }
    SUCCEED();
}

TEST_CASE("the portable functions treat zeros, infinities and NaN as the C library does") {
    const std::array special{0.0f,
                             1.0f,
                             1e-45f,
                             half_turn.radians,
                             half_turn.radians / 2,
                             endless,
                             std::numeric_limits<float>::quiet_NaN()};
    for (const float x : special) {
        for (const float y : special) {
            CAPTURE(x, y);
            CHECK((functions_wrong_at(x, y) + functions_wrong_at(-x, y) +
                   functions_wrong_at(x, -y) + functions_wrong_at(-x, -y))
                      .empty());
        }
    }
}

TEST_CASE("the direction of a huge angle is still a unit vector") {
    for (const float radians : {2e6f, -3e9f, 1e20f, 3e38f})
        CHECK(std::abs(length(direction({radians})) - 1) < 1e-6f);
}

// Each function reduces its argument to a short range, and sums a Taylor series there.
#include "toroids/ai/core/portable_math.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>
#include <numbers>

namespace toroids::ai::portable {
namespace {

constexpr float not_a_number = std::numeric_limits<float>::quiet_NaN();
constexpr double pi = std::numbers::pi;

// Returns first + second * x + third * x^2 + ..., by Horner's rule.
template <class... Rest>
constexpr double polynomial(double x, double first, Rest... rest) {
    if constexpr (sizeof...(rest) == 0) {
        return first;
    } else {
        return first + x * polynomial(x, rest...);
    }
}

int nearest_integer(double x) { return static_cast<int>(x + std::copysign(0.5, x)); }

// `tangent` is from 0 to 1. Subtracting the nearest tabulated angle leaves a tangent of at most
// 1/16.
double arc_tangent(double tangent) {
    constexpr std::array<double, 9> angle_of_eighths{0.0,
                                                     0.12435499454676144,
                                                     0.24497866312686414,
                                                     0.35877067027057225,
                                                     0.4636476090008061,
                                                     0.5585993153435624,
                                                     0.6435011087932844,
                                                     0.7188299996216245,
                                                     0.7853981633974483};
    const int eighths = nearest_integer(8 * tangent);
    const double near = eighths / 8.0;
    const double rest = (tangent - near) / (1 + tangent * near);
    return angle_of_eighths[static_cast<std::size_t>(eighths)] +
           rest * polynomial(rest * rest, 1, -1.0 / 3, 1.0 / 5, -1.0 / 7, 1.0 / 9);
}

float polar_angle(double y, double x) {
    if (std::isnan(x) || std::isnan(y)) return not_a_number;
    const double across = std::abs(x);
    const double up = std::abs(y);
    double angle = up == 0 ? 0 : pi / 4;
    if (up != across) angle = arc_tangent(std::min(up, across) / std::max(up, across));
    if (up > across) angle = pi / 2 - angle;
    if (std::signbit(x)) angle = pi - angle;
    return static_cast<float>(std::copysign(angle, y));
}

// Returns the cosine of the angle with this sine, or the reverse.
double other_leg(double leg) { return std::sqrt((1 - leg) * (1 + leg)); }

}  // namespace

SinCos sin_cos(float radians) {
    double angle = radians;
    if (!(std::abs(angle) < 0x1p20)) {
        if (!std::isfinite(angle)) return {not_a_number, not_a_number};
        angle = std::remainder(angle, 2 * pi);
    }
    // A quarter turn is split in two. The first part has so few bits that its multiple is exact.
    constexpr double quarter_high = 0x1.921fb544p0;
    constexpr double quarter_low = 6.077100506506192e-11;
    const int quarters = nearest_integer(angle * (2 / pi));
    const double x = (angle - quarters * quarter_high) - quarters * quarter_low;
    const auto sine = static_cast<float>(
        x * polynomial(x * x, 1, -1.0 / 6, 1.0 / 120, -1.0 / 5040, 1.0 / 362880, -1.0 / 39916800));
    const auto cosine = static_cast<float>(polynomial(
        x * x, 1, -1.0 / 2, 1.0 / 24, -1.0 / 720, 1.0 / 40320, -1.0 / 3628800, 1.0 / 479001600));
    // The quadrant is unpredictable, so it indexes a table in place of a branch.
    const std::array sine_by_quadrant{sine, cosine, -sine, -cosine};
    const auto quadrant = static_cast<unsigned>(quarters);
    return {sine_by_quadrant[quadrant % 4], sine_by_quadrant[(quadrant + 1) % 4]};
}

float atan2(float y, float x) { return polar_angle(y, x); }
float asin(float sine) { return polar_angle(sine, other_leg(sine)); }
float acos(float cosine) { return polar_angle(other_leg(cosine), cosine); }

float log(float x) {
    if (x == 0) return -std::numeric_limits<float>::infinity();
    if (!(x > 0)) return not_a_number;
    if (std::isinf(x)) return x;
    int exponent = 0;
    std::frexp(x * std::numbers::sqrt2, &exponent);
    const double mantissa = std::ldexp(double{x}, 1 - exponent);  // It is within a root two of 1.
    const double s = (mantissa - 1) / (mantissa + 1);
    return static_cast<float>(
        (exponent - 1) * std::numbers::ln2 +
        2 * s * polynomial(s * s, 1, 1.0 / 3, 1.0 / 5, 1.0 / 7, 1.0 / 9, 1.0 / 11, 1.0 / 13));
}

float exp(float x) {
    if (std::isnan(x)) return not_a_number;
    if (x > 0x1.62e42ep6f) return std::numeric_limits<float>::infinity();
    const double power = std::max(x, -200.0f);
    const int doublings = nearest_integer(power * std::numbers::log2e);
    const double rest = power - doublings * std::numbers::ln2;
    return static_cast<float>(
        std::ldexp(polynomial(rest, 1, 1.0, 1.0 / 2, 1.0 / 6, 1.0 / 24, 1.0 / 120, 1.0 / 720,
                              1.0 / 5040, 1.0 / 40320, 1.0 / 362880),
                   doublings));
}

}  // namespace toroids::ai::portable

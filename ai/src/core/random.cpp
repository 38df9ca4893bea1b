#include "toroids/ai/core/random.hpp"

#include <cmath>

#include "toroids/ai/core/portable_math.hpp"

namespace toroids::ai {

std::uint64_t Random::next() {
    state += 0x9e3779b97f4a7c15U;
    std::uint64_t bits = state;
    bits = (bits ^ (bits >> 30U)) * 0xbf58476d1ce4e5b9U;
    bits = (bits ^ (bits >> 27U)) * 0x94d049bb133111ebU;
    return bits ^ (bits >> 31U);
}

float Random::between(float low, float high) {
    const float unit = static_cast<float>(next() >> 40U) * 0x1p-24f;  // 24 bits fit a float.
    return low + (high - low) * unit;
}

std::size_t Random::below(std::size_t count) { return static_cast<std::size_t>(next() % count); }

bool Random::chance(float probability) { return between(0, 1) < probability; }

float Random::normal(float standard_deviation) {
    // Box-Muller. The logarithm's argument lies in (0, 1].
    const float radius = std::sqrt(-2 * portable::log(1 - between(0, 1)));
    return standard_deviation * radius * portable::cos(angle().radians);
}

Angle Random::angle() { return {between(-half_turn.radians, half_turn.radians)}; }

Random Random::fork() { return {next()}; }

}  // namespace toroids::ai

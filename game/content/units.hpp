// Basic types and helpers for the whole game: the AI library's core types, the tick rate and
// colours.
#pragma once

#include <cmath>
#include <cstddef>
#include <cstdint>
#include <string>
#include <type_traits>
#include <vector>

#include "toroids/ai/core/bounded_vector.hpp"
#include "toroids/ai/core/random.hpp"
#include "toroids/ai/core/small_vector.hpp"
#include "toroids/ai/core/ticks.hpp"
#include "toroids/ai/space/space.hpp"

namespace toroids {

using ai::Angle;
using ai::BoundedVector;
using ai::degrees;
using ai::Mover;
using ai::Point;
using ai::Random;
using ai::SmallVector;
using ai::Space;
using ai::Ticks;
using ai::Vec2;
using ai::Wrap;

inline constexpr int ticks_per_second = 60;
inline constexpr float tick_seconds = 1.0f / ticks_per_second;

inline Ticks to_ticks(float seconds) {
    return {static_cast<std::int32_t>(std::llround(seconds * ticks_per_second))};
}
constexpr float to_seconds(Ticks ticks) {
    return static_cast<float>(ticks.count) / ticks_per_second;
}

/// Returns the integer value of an enumerator or a typed id.
template <class Id>
    requires std::is_enum_v<Id>
constexpr std::size_t index_of(Id id) {
    return static_cast<std::size_t>(id);
}

/// An RGB colour. Each component is from 0 to 1.
struct Colour {
    float red = 1;
    float green = 1;
    float blue = 1;

    friend constexpr bool operator==(Colour, Colour) = default;
    friend constexpr Colour operator*(Colour c, float k) {
        return {c.red * k, c.green * k, c.blue * k};
    }
    friend constexpr Colour operator+(Colour a, Colour b) {
        return {a.red + b.red, a.green + b.green, a.blue + b.blue};
    }
};

constexpr Colour mix(Colour a, Colour b, float t) { return a * (1 - t) + b * t; }

constexpr Colour rgb(std::uint32_t hex) {
    return Colour{static_cast<float>(hex >> 16U & 0xffU), static_cast<float>(hex >> 8U & 0xffU),
                  static_cast<float>(hex & 0xffU)} *
           (1 / 255.0f);
}

/// Returns the `name` of each row of a table.
std::vector<std::string> names_of(const auto& rows) {
    std::vector<std::string> names;
    names.reserve(rows.size());
    for (const auto& row : rows) names.emplace_back(row.name);
    return names;
}

using Polyline = std::vector<Vec2>;

/// Combines lambdas into one visitor for std::visit.
template <class... Cases>
struct Overloaded : Cases... {
    using Cases::operator()...;
};
template <class... Cases>
Overloaded(Cases...) -> Overloaded<Cases...>;

/// The alternatives of a variant for which a visitor does nothing, and returns an empty `Result`.
/// Listing them, in place of a generic lambda, makes the compiler reject every visitor that a new
/// alternative is missing from.
template <class Result, class... Kinds>
struct IgnoreAs {
    template <class Kind>
        requires(std::is_same_v<Kind, Kinds> || ...)
    Result operator()(const Kind& /*ignored*/) const {
        return Result();
    }
};
template <class... Kinds>
using Ignore = IgnoreAs<void, Kinds...>;

}  // namespace toroids

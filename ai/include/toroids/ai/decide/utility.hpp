// Utility AI: score every option that the agent has, and choose the highest.
//
// Each consideration maps one blackboard number through a response curve to a score from 0 to 1. An
// option's consideration scores are multiplied, so any one of them can veto it.
#pragma once

#include <optional>

#include "toroids/ai/core/bounded_vector.hpp"
#include "toroids/ai/knowledge/condition.hpp"

namespace toroids::ai {

struct ResponseCurve {
    enum class Shape : std::uint8_t {
        Linear,
        Late,    ///< Quadratic ease-in: stays low, and rises near the end.
        Early,   ///< Quadratic ease-out: rises at once, and levels off.
        Smooth,  ///< Smoothstep: an S-curve.
    };

    float from = 0;  ///< The input that scores 0.
    float to = 1;    ///< The input that scores 1. It must differ from `from`, and may be lower.
    Shape shape = Shape::Linear;

    /// Inputs beyond either end, including infinite ones, are clamped to that end.
    float operator()(float input) const;
};

struct Consideration {
    NumberKey fact{};
    ResponseCurve curve;
};

/// An index into UtilitySelector::options.
enum class OptionKey : std::uint8_t {};
inline constexpr std::size_t max_options = 16;

struct Option {
    std::string name;
    Condition when;
    std::vector<Consideration> considerations;
    float weight = 1;  ///< The option's maximum score, from 0 to 1.
};

struct UtilitySelector {
    std::vector<Option> options;  ///< At most max_options.
    /// Hysteresis: the fraction by which another option must beat the current one.
    float momentum = 0.25f;
};

/// Returns a score from 0 to 1. A compensation factor offsets the way that a product shrinks as
/// considerations are added.
float score(const Option& option, const Blackboard& facts);

/// One agent's choice, with the scores for tracing.
struct Choice {
    std::optional<OptionKey> option;           ///< Empty if every option scores 0.
    BoundedVector<float, max_options> scores;  ///< By option, before momentum is applied.
};

/// A tie goes to the current option, and otherwise to the first.
Choice choose(const UtilitySelector& selector, const Blackboard& facts,
              std::optional<OptionKey> current);

}  // namespace toroids::ai

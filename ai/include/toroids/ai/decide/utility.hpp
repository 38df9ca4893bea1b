// Utility AI: score every option that the agent has, and choose the highest.
//
// Each consideration maps one blackboard number through a response curve to a score from 0 to 1. An
// option's consideration scores are multiplied, so any one of them can veto it.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "toroids/ai/core/small_vector.hpp"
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

/// An index into UtilitySelector::options().
enum class OptionKey : std::uint16_t {};
inline constexpr std::size_t max_options = 65535;

struct Option {
    std::string name;
    Condition when;
    std::vector<Consideration> considerations;
    float weight = 1;  ///< The option's maximum score.
};

/// The options to choose from. Built once, and shared between agents.
class UtilitySelector {
public:
    static constexpr float default_momentum = 0.25f;

    /// Throws std::invalid_argument if there are no options, a weight or the momentum is negative
    /// or not finite, a consideration's fact is not in `schema`, or a curve's ends are equal or not
    /// finite.
    UtilitySelector(std::vector<Option> options, const Schema& schema,
                    float momentum = default_momentum);

    std::span<const Option> options() const { return options_; }
    const Option& option(OptionKey key) const { return options_[static_cast<std::size_t>(key)]; }
    /// Hysteresis: the fraction by which another option must beat the current one.
    float momentum() const { return momentum_; }

    /// Returns a score from 0 to the option's weight. A compensation factor offsets the way that a
    /// product shrinks as considerations are added.
    float score(OptionKey key, const Blackboard& facts) const;

private:
    std::vector<Option> options_;
    float momentum_;
};

/// A score for each option of a selector, before momentum is applied.
using OptionScores = SmallVector<float, 16>;

/// One agent's choice, with the scores for tracing.
struct Choice {
    std::optional<OptionKey> option;  ///< Empty if every option scores 0.
    OptionScores scores;
};

/// Updates an agent's choice. A tie goes to the current option, and otherwise to the first. Only
/// the first call can allocate, and only for a selector of more than 16 options.
void choose(const UtilitySelector& selector, Choice& choice, const Blackboard& facts);

}  // namespace toroids::ai

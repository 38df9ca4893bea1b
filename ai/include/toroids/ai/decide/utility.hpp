// Utility: score everything that the agent could do, and do what scores best.
//
// Each consideration puts one number from the blackboard through a response curve, for a score
// from 0 to 1. An option's are multiplied, so any of them can veto it.
#pragma once

#include <optional>

#include "toroids/ai/core/bounded_vector.hpp"
#include "toroids/ai/knowledge/condition.hpp"

namespace toroids::ai {

struct ResponseCurve {
    enum class Kind : std::uint8_t {
        Linear,
        Late,    ///< quadratic: it stays low, and rises near the end
        Early,   ///< its mirror image
        Smooth,  ///< an S
    };

    float from = 0;  ///< the input that scores 0
    float to = 1;    ///< the input that scores 1. It differs from `from`, and may be below it
    Kind shape = Kind::Linear;

    /// Inputs beyond either end, infinite ones too, score as that end does.
    float operator()(float input) const;
};

struct Consideration {
    NumberKey fact{};
    ResponseCurve curve;
};

/// An index into a menu's options.
enum class UtilityOptionKey : std::uint8_t {};
inline constexpr std::size_t max_options = 16;

struct UtilityOption {
    std::string name;
    Condition when;
    std::vector<Consideration> considerations;
    float weight = 1;  ///< its best score, from 0 to 1
};

struct UtilitySelector {
    std::vector<UtilityOption> options;  ///< at most max_options
    float momentum = 0.25f;  ///< the share by which another must beat the current choice
};

/// From 0 to 1. An option with many considerations is made up for the shrinking of their product.
float score(const UtilityOption& option, const Blackboard& facts);

/// One agent's choice, and the trace record of it.
struct UtilityChoice {
    std::optional<UtilityOptionKey> option;    ///< none if everything scores 0
    BoundedVector<float, max_options> scores;  ///< without the momentum
};

/// A tie goes to the current option, and otherwise to the first.
UtilityChoice choose(const UtilitySelector& menu, const Blackboard& facts,
                     std::optional<UtilityOptionKey> current);

}  // namespace toroids::ai

// Effects: changes to a blackboard's flags and numbers, such as `ammo -= 1 and not loaded`.
//
//     effects = effect { ("and" | ",") effect }
//     effect  = flag | "not" flag | a numeric fact ("=" | "+=" | "-=") value
//     value   = a numeric fact | a number | a percentage, such as 50%
//
// Numbers change in the order written, and each result is clamped to its fact's range.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "toroids/ai/knowledge/blackboard.hpp"

namespace toroids::ai {

/// A change to one numeric fact.
struct NumberEffect {
    enum class Operation : std::uint8_t { Set, Add, Subtract };

    NumberKey fact{};
    Operation operation = Operation::Set;
    std::variant<float, NumberKey> operand;  ///< A finite constant, or another fact.

    /// Returns the fact's new value, clamped to its range in `schema`.
    float result(const Blackboard& facts, const Schema& schema) const;
};

/// All the changes that one task makes.
struct Effects {
    Literals flags;
    std::vector<NumberEffect> numbers;

    void apply(Blackboard& facts, const Schema& schema) const;
};

/// Compiles `text`, and adds it to `effects`. Throws ConditionError.
void add_effects(Effects& effects, std::string_view text, const Schema& schema);

/// Returns text such as "not loaded, ammo -= 1".
std::string describe(const Effects& effects, const Schema& schema);

}  // namespace toroids::ai

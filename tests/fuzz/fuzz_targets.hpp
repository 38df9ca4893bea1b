// The parsers, each as a function of any bytes. libFuzzer (main.cpp) and the seeded tests
// (properties_test.cpp) share them.
#pragma once

#include <array>
#include <stdexcept>
#include <string>
#include <vector>

#include "toroids/ai/core/random.hpp"

namespace toroids::fuzz {

struct FuzzTarget {
    std::string_view name;
    /// Good inputs, to start from.
    std::vector<std::string> (*samples)();
    /// Returns whether the input was accepted, in which case it has also been put to use. Whatever
    /// it throws is a fault in the game.
    bool (*run)(std::string_view input);
    /// A change that knows the input's shape, and so gets further in than a flipped bit.
    std::string (*mutate)(std::string input, std::string_view donor, ai::Random& random);
};

FuzzTarget conditions();
FuzzTarget content();
FuzzTarget saves();
FuzzTarget replays();

inline std::array<FuzzTarget, 4> targets() { return {conditions(), content(), saves(), replays()}; }

/// Swaps a word, a number or a line for an awkward one, or for one of the donor's.
std::string mutate_text(std::string text, std::string_view donor, ai::Random& random);

inline void require(bool holds, const std::string& promise) {
    if (!holds) throw std::logic_error("broken: " + promise);
}

}  // namespace toroids::fuzz

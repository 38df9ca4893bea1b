// The fuzz targets: each parser, wrapped as a function of arbitrary bytes. libFuzzer (main.cpp) and
// the seeded tests (properties_test.cpp) share them.
#pragma once

#include <array>
#include <stdexcept>
#include <string>
#include <vector>

#include "toroids/ai/core/random.hpp"

namespace toroids::fuzz {

struct FuzzTarget {
    std::string_view name;
    /// Returns the seed corpus of valid inputs.
    std::vector<std::string> (*samples)();
    /// Returns whether the input was accepted, in which case it has also been exercised. Any
    /// exception is a bug in the game.
    bool (*run)(std::string_view input);
    /// A structure-aware mutation, which reaches deeper code than a flipped bit does.
    std::string (*mutate)(std::string input, std::string_view donor, ai::Random& random);
};

FuzzTarget conditions();
FuzzTarget content();
FuzzTarget saves();
FuzzTarget replays();

inline std::array<FuzzTarget, 4> targets() { return {conditions(), content(), saves(), replays()}; }

/// Replaces a word, a number or a line with an edge case, or with one from `donor`.
std::string mutate_text(std::string text, std::string_view donor, ai::Random& random);

inline void require(bool holds, const std::string& invariant) {
    if (!holds) throw std::logic_error("broken: " + invariant);
}

}  // namespace toroids::fuzz

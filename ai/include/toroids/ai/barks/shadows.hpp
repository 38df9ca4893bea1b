// Finds barks that can never be the first choice. It is for load time: it compares every pair
// that has the same concept.
#pragma once

#include "toroids/ai/barks/book.hpp"

namespace toroids::ai {

struct ShadowedBark {
    RuleKey hidden{};
    RuleKey by{};
};

/// Each bark for which there is another that matches whenever it does, has a line whenever it has,
/// and outranks it. Of two that are alike in all but their lines, the first shadows the second.
///
/// It reasons about one clause at a time (`health < 20` implies `health < 50`), so it may miss a
/// shadow, and never reports a false one.
std::vector<ShadowedBark> find_shadows(const BarkBook& book);

}  // namespace toroids::ai

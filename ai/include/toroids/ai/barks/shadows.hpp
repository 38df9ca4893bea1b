// Finds shadowed barks: those that can never be the first choice. Use it at load time, as it
// compares every pair of barks that have the same concept.
#pragma once

#include "toroids/ai/barks/book.hpp"

namespace toroids::ai {

/// A subsumed (unreachable) rule, and the rule that subsumes it.
struct Shadow {
    RuleKey hidden{};
    RuleKey by{};
};

/// Returns each bark that is shadowed: another bark matches whenever it does, has a usable line
/// whenever it has one, and outranks it. If two barks differ only in their lines, the first shadows
/// the second.
///
/// Implication is tested one clause at a time (`health < 20` implies `health < 50`), so the search
/// may miss a shadowed bark, but never reports a false one.
std::vector<Shadow> find_shadows(const BarkBook& book);

}  // namespace toroids::ai

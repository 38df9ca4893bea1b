// A hash of a match's state, for checking determinism.
#pragma once

#include <cstdint>

#include "match/match.hpp"

namespace toroids {

/// Hashes the whole state, including minds and random streams. Positions are relative to the
/// level's origin, so a shifted game has the same hash.
std::uint64_t hash_of(const Match& match);

}  // namespace toroids

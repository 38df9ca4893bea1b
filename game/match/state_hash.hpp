#pragma once

#include <cstdint>

#include "match/match.hpp"

namespace toroids {

/// A digest of the whole state, minds and random streams included. Positions are taken from the
/// level's origin, so a shifted game has the same hash.
std::uint64_t hash_of(const Match& match);

}  // namespace toroids

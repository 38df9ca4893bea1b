// Exports the current state of a match as a level file.
#pragma once

#include "match/match.hpp"

namespace toroids {

/// Returns TOML with the level's terrain and rules, and each entity undamaged at its current
/// position. Waves, triggers and shots are left out. Throws ContentError, naming `file`, if the
/// result is not a valid level.
std::string export_level(const Match& match, const std::string& file);

}  // namespace toroids

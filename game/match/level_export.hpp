// A match as it stands, written as a level.
#pragma once

#include "match/match.hpp"

namespace toroids {

/// It has the level's terrain and rules, and each thing where it is now, as good as new. Waves,
/// triggers and shots are left out. Throws ContentError, naming `file`, if that is no sound level.
std::string scene_file(const Match& match, const std::string& file);

}  // namespace toroids

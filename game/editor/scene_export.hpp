// Writes one moment of a match as a level.
#pragma once

#include "match/match.hpp"

namespace toroids::editor {

/// Returns the text of the match's level, edited so that it starts as the match is now: each thing
/// is at its current position, undamaged. All else stays as its author typed it, so waves and
/// triggers start afresh. The result may be a level that cannot be won.
std::string export_scene(const Match& match);

}  // namespace toroids::editor

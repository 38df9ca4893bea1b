// The art and terrain that a replay's frames are drawn with. A replay stores these separately from
// its content, which a later version of the game may be unable to read.
#pragma once

#include "match/match.hpp"
#include "replay/replay_chunks.hpp"
#include "view/frame.hpp"

namespace toroids {

struct ReplayAssets {
    Assets assets;     ///< only the fields that the renderer reads, and the sounds' names
    Frame base_frame;  ///< holds only the level's static data
    std::string packed;

    /// Throws ReplayError if `frame` refers to a missing asset, or has a value out of range.
    void check(const Frame& frame) const;
};

std::string pack_replay_assets(const Match& match);
/// Throws ReplayError.
ReplayAssets unpack_replay_assets(std::string_view bytes);

/// Returns the oldest format that can hold the level, so that as many versions as possible play it.
ReplayFormat replay_format_for(const LevelMap& map);

}  // namespace toroids

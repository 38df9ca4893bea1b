// What a replay's frames are drawn with. It carries these apart from its content, which a later
// version of the game may be unable to read.
#pragma once

#include "match/match.hpp"
#include "view/frame.hpp"

namespace toroids {

struct ReplayAssets {
    Assets assets;  ///< only what the renderer looks at, and the sounds' names
    Frame blank;    ///< only what never changes in a level
    std::string packed;

    /// Throws ReplayError if drawing it would reach for something that is not here.
    void check(const Frame& frame) const;
};

std::string pack_props(const Match& match);
/// Throws ReplayError.
ReplayAssets unpack_props(std::string_view bytes);

}  // namespace toroids

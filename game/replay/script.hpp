// The half of a replay that the simulation runs on: the content, the seed and the turns. A later
// version need not be able to follow it, since the frames stand on their own.
#pragma once

#include "history/turn.hpp"

namespace toroids {

struct Opening {
    std::shared_ptr<const Content> content;
    Setup setup;
    Pilots pilots;
};

struct Cue {
    Turn turn;
    std::optional<std::uint64_t> hash;  ///< after it; only now and then
};

void put_opening(std::string& bytes, const Opening& opening);
void put_cue(std::string& bytes, const Cue& cue);
/// Each throws ReplayError, or ContentError for content that this version cannot load.
Opening take_opening(std::string_view& bytes);
Cue take_cue(std::string_view& bytes);

}  // namespace toroids

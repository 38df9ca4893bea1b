// The half of a replay that the simulation runs on: the content, the seed and the turns. A later
// version need not be able to follow it, since the frames stand on their own.
#pragma once

#include "history/tick_input.hpp"

namespace toroids {

struct ReplayHeader {
    std::shared_ptr<const GameContent> content;
    MatchSetup setup;
    SeatPilots pilots;
};

struct TickRecord {
    TickInput turn;
    std::optional<std::uint64_t> hash;  ///< after it; only now and then
};

void put_opening(std::string& bytes, const ReplayHeader& opening);
void put_cue(std::string& bytes, const TickRecord& cue);
/// Each throws ReplayError, or ContentError for content that this version cannot load.
ReplayHeader take_opening(std::string_view& bytes);
TickRecord take_cue(std::string_view& bytes);

}  // namespace toroids

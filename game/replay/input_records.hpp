// The half of a replay that drives the simulation: the content, the seed and each tick's input. A
// later version need not be able to simulate it, since the stored frames play without it.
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
    std::optional<std::uint64_t> hash;  ///< the match's hash after the tick; only on some ticks
};

void put_opening(std::string& bytes, const ReplayHeader& opening);
void put_cue(std::string& bytes, const TickRecord& cue);
/// The readers throw ReplayError, or ContentError for content that this version cannot load.
ReplayHeader take_opening(std::string_view& bytes);
TickRecord take_cue(std::string_view& bytes);

}  // namespace toroids

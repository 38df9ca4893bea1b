// The half of a replay that drives the simulation: the content, the seed and each tick's input. A
// later version need not be able to simulate it, since the stored frames play without it.
#pragma once

#include "history/tick_input.hpp"

namespace toroids {

struct ReplayHeader {
    std::shared_ptr<const GameContent> content;
    MatchSetup setup;
    AutopilotsBySeat pilots;
};

struct ReplayTickRecord {
    TickInput input;
    std::optional<std::uint64_t> hash;  ///< the match's hash after the tick; only on some ticks
};

void write_header(std::string& bytes, const ReplayHeader& header);
void write_tick_record(std::string& bytes, const ReplayTickRecord& record);
/// The readers throw ReplayError, or ContentError for content that this version cannot load.
ReplayHeader read_header(std::string_view& bytes);
ReplayTickRecord read_tick_record(std::string_view& bytes);

}  // namespace toroids

// Writes a shard as JSON Lines, and merges shards. docs/tournaments.md gives the format.
#pragma once

#include <ostream>
#include <string>
#include <vector>

#include "tournament/game_record.hpp"
#include "tournament/schedule.hpp"

namespace toroids::tournament {

inline constexpr std::size_t max_shards = 100000;

struct TournamentResults {
    TournamentDef def;
    GameRecords records;
};

void write_shard(std::ostream& out, const TournamentResults& results, Shard shard);

/// Each file holds one shard or more. Throws std::runtime_error unless they are exactly the shards
/// of one tournament, each of them whole.
TournamentResults merge_shards(const std::vector<std::string>& files);

}  // namespace toroids::tournament

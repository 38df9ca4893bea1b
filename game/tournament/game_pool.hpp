// Plays a shard's games on a pool of threads. The records do not depend on the threads' timing.
#pragma once

#include <functional>

#include "tournament/game_record.hpp"
#include "tournament/schedule.hpp"

namespace toroids::tournament {

struct Progress {
    std::size_t done = 0;
    std::size_t failed = 0;  ///< The games that are done and in which an entry failed.
    std::size_t total = 0;
};

/// Calls `play` on `threads` threads at once, and `show` on the caller's thread: at the start, a
/// few times a second, and at the end. If `play` throws, no more games start, and the exception is
/// passed on. The result has its forfeits applied.
GameRecords play_games(const Schedule& schedule, Shard shard, std::size_t threads,
                       const std::function<GameRecord(std::size_t game)>& play,
                       const std::function<void(Progress)>& show);

}  // namespace toroids::tournament

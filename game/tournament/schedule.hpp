// Numbers a tournament's games, and divides them among shards.
//
// A series is all the games of one entry, or in a round robin of one pair of entries. Games are
// numbered by seed, then by series, and then by which of the pair has the first seat.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

#include "tournament/tournament_def.hpp"

namespace toroids::tournament {

/// One of `count` parts of a tournament.
struct Shard {
    std::size_t number = 1;  ///< From 1.
    std::size_t count = 1;
};

struct ScheduledGame {
    std::uint64_t seed = 0;
    std::size_t series = 0;
    std::vector<std::size_t> entries;  ///< The entry in each seat.
};

class Schedule {
public:
    /// Throws std::invalid_argument if there are too few or too many entries or games.
    explicit Schedule(const TournamentDef& def);

    std::size_t size() const { return runs_ * series_.size() * seats_; }
    /// The number of entries in each game.
    std::size_t seats() const { return seats_; }
    ScheduledGame operator[](std::size_t game) const;

    /// Returns the game that is `steps` after `game` in its series, or before it if that is
    /// negative.
    std::optional<std::size_t> step_in_series(std::size_t game, int steps) const;

    /// A shard has a run of consecutive games from each series, so a slow entry is spread over all.
    std::size_t shard_number_of(std::size_t game, std::size_t shard_count) const;
    std::vector<std::size_t> games_of(Shard shard) const;

private:
    std::size_t series_of(std::size_t game) const { return game / seats_ % series_.size(); }
    std::size_t run_of(std::size_t game) const { return game / seats_ / series_.size(); }
    std::size_t place_in_series(std::size_t game) const {
        return run_of(game) * seats_ + game % seats_;
    }

    std::uint64_t first_seed_;
    std::size_t runs_;
    std::size_t seats_;
    std::vector<std::array<std::size_t, 2>> series_;
};

}  // namespace toroids::tournament

#include "tournament/schedule.hpp"

#include <fmt/format.h>

#include <stdexcept>

namespace toroids::tournament {

Schedule::Schedule(const TournamentDef& def)
    : first_seed_(def.first_seed), runs_(def.runs), seats_(def.is_duel() ? 2 : 1) {
    const std::size_t entries = def.entries.size();
    if (entries == 0 || runs_ == 0) throw std::invalid_argument("there are no games to play");
    if (entries < seats_)
        throw std::invalid_argument(
            fmt::format("'{}' is a duel, so it needs at least two entries", def.level));
    if (entries > max_entries)
        throw std::invalid_argument(
            fmt::format("there are {} entries, and the limit is {}", entries, max_entries));
    for (std::size_t first = 0; first < entries; ++first) {
        if (!def.is_duel()) series_.push_back({first, first});
        for (std::size_t second = first + 1; def.is_duel() && second < entries; ++second)
            series_.push_back({first, second});
    }
    const std::size_t games_per_run = series_.size() * seats_;
    if (runs_ > max_games / games_per_run)
        throw std::invalid_argument(
            fmt::format("the limit is {} games, so with these entries --runs may be at most {}",
                        max_games, max_games / games_per_run));
}

ScheduledGame Schedule::operator[](std::size_t game) const {
    ScheduledGame scheduled{first_seed_ + run_of(game), series_of(game), {}};
    for (std::size_t seat = 0; seat < seats_; ++seat)
        scheduled.entries.push_back(series_[scheduled.series].at((game + seat) % seats_));
    return scheduled;
}

std::optional<std::size_t> Schedule::step_in_series(std::size_t game, int steps) const {
    // A place before the first wraps round to a huge number.
    const std::size_t place = place_in_series(game) + static_cast<std::size_t>(steps);
    if (place >= runs_ * seats_) return std::nullopt;
    return (place / seats_ * series_.size() + series_of(game)) * seats_ + place % seats_;
}

std::size_t Schedule::shard_number_of(std::size_t game, std::size_t shard_count) const {
    const std::uint64_t part =
        std::uint64_t{place_in_series(game)} * shard_count / (runs_ * seats_);
    return (part + series_of(game)) % shard_count + 1;
}

std::vector<std::size_t> Schedule::games_of(Shard shard) const {
    std::vector<std::size_t> games;
    for (std::size_t game = 0; game < size(); ++game) {
        if (shard_number_of(game, shard.count) == shard.number) games.push_back(game);
    }
    return games;
}

}  // namespace toroids::tournament

#include "tournament/forfeits.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace toroids::tournament {
namespace {

// Whether `test` holds for the entry in `seat` of `game`, in that game and those just before it.
template <class Test>
bool holds_in_a_row(const Schedule& schedule, const GameRecords& records, std::size_t game,
                    std::size_t seat, Test test) {
    for (int back = 0; back < hangs_to_forfeit; ++back) {
        const std::optional<std::size_t> earlier = schedule.step_in_series(game, -back);
        const auto record = earlier ? records.find(*earlier) : records.end();
        // The pair change seats after each game.
        const std::size_t seat_then = (seat + static_cast<std::size_t>(back)) % schedule.seats();
        if (record == records.end() || !test(record->second.seats.at(seat_then))) return false;
    }
    return true;
}

std::vector<std::size_t> entries_failing_in_a_row(const Schedule& schedule,
                                                  const GameRecords& records, std::size_t game) {
    const auto has_failed = [](const SeatRecord& record) { return record.has_failed(); };
    std::vector<std::size_t> entries;
    for (std::size_t seat = 0; seat < schedule.seats(); ++seat) {
        if (holds_in_a_row(schedule, records, game, seat, has_failed))
            entries.push_back(schedule[game].entries[seat]);
    }
    return entries;
}

GameRecord forfeited_record(const ScheduledGame& game, const std::vector<std::size_t>& losers) {
    GameRecord record;
    for (std::size_t seat = 0; seat < game.entries.size(); ++seat) {
        if (std::ranges::count(losers, game.entries[seat]) > 0)
            record.seats.at(seat) = {
                SeatOutcome::Failed,
                fmt::format("forfeited, after failing in {} games in a row", hangs_to_forfeit)};
    }
    return record;
}

}  // namespace

bool causes_forfeit(const Schedule& schedule, const GameRecords& records, std::size_t game) {
    const auto has_hung = [](const SeatRecord& seat) { return seat.outcome == SeatOutcome::Hung; };
    for (std::size_t seat = 0; seat < schedule.seats(); ++seat) {
        if (holds_in_a_row(schedule, records, game, seat, has_hung)) return true;
    }
    return false;
}

void apply_forfeits(const Schedule& schedule, GameRecords& records) {
    std::map<std::size_t, std::vector<std::size_t>> losers_by_series;
    for (auto& [game, record] : records) {
        const ScheduledGame scheduled = schedule[game];
        if (losers_by_series.contains(scheduled.series)) {
            record = forfeited_record(scheduled, losers_by_series[scheduled.series]);
        } else if (causes_forfeit(schedule, records, game)) {
            losers_by_series[scheduled.series] = entries_failing_in_a_row(schedule, records, game);
        }
    }
}

}  // namespace toroids::tournament

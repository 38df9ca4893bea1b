#include "tournament/game_pool.hpp"

#include <algorithm>
#include <chrono>
#include <future>
#include <mutex>
#include <utility>

#include "tournament/forfeits.hpp"

namespace toroids::tournament {
namespace {

// Hands out games in the schedule's order, and collects their records. Any thread may call it.
class GameQueue {
public:
    GameQueue(const Schedule& schedule, Shard shard)
        : schedule_(schedule), games_(schedule.games_of(shard)) {}

    std::optional<std::size_t> take() {
        const std::scoped_lock lock(mutex_);
        while (next_ < games_.size()) {
            const std::size_t game = games_[next_++];
            const auto last = last_game_by_series_.find(schedule_[game].series);
            if (last == last_game_by_series_.end() || game < last->second) return game;
            records_[game] = {};  // apply_forfeits() fills it in.
            ++failed_;
        }
        return std::nullopt;
    }

    void finish(std::size_t game, GameRecord record) {
        const std::scoped_lock lock(mutex_);
        if (record.has_failure()) ++failed_;
        records_[game] = std::move(record);
        // Games finish out of order, so this one may be any of the hangs in a row.
        for (int steps = 0; steps < hangs_to_forfeit; ++steps) {
            const std::optional<std::size_t> last = schedule_.step_in_series(game, steps);
            if (last && causes_forfeit(schedule_, records_, *last))
                last_game_by_series_.emplace(schedule_[game].series, *last);
        }
    }

    void abandon() {
        const std::scoped_lock lock(mutex_);
        next_ = games_.size();
    }

    Progress progress() {
        const std::scoped_lock lock(mutex_);
        return {records_.size(), failed_, games_.size()};
    }

    GameRecords take_records() {
        const std::scoped_lock lock(mutex_);
        return std::move(records_);
    }

private:
    const Schedule& schedule_;
    std::vector<std::size_t> games_;
    std::mutex mutex_;
    std::size_t next_ = 0;
    std::size_t failed_ = 0;
    GameRecords records_;
    std::map<std::size_t, std::size_t> last_game_by_series_;  // Only for those that are forfeited.
};

}  // namespace

GameRecords play_games(const Schedule& schedule, Shard shard, std::size_t threads,
                       const std::function<GameRecord(std::size_t game)>& play,
                       const std::function<void(Progress)>& show) {
    constexpr std::chrono::milliseconds progress_period{200};
    GameQueue queue(schedule, shard);
    const auto work = [&] {
        try {
            while (const auto game = queue.take()) queue.finish(*game, play(*game));
        } catch (...) {
            queue.abandon();
            throw;
        }
    };
    show(queue.progress());
    std::vector<std::future<void>> workers(std::min(threads, queue.progress().total));
    for (std::future<void>& worker : workers) worker = std::async(std::launch::async, work);
    for (std::future<void>& worker : workers) {
        while (worker.wait_for(progress_period) == std::future_status::timeout)
            show(queue.progress());
        worker.get();
    }
    show(queue.progress());
    GameRecords records = queue.take_records();
    apply_forfeits(schedule, records);
    return records;
}

}  // namespace toroids::tournament

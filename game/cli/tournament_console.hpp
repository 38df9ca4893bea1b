// A tournament's messages on standard error. Any thread may call it.
#pragma once

#include <chrono>
#include <mutex>
#include <optional>
#include <set>
#include <string>

#include "tournament/game_pool.hpp"

namespace toroids {

class TournamentConsole {
public:
    /// A terminal has one line that is rewritten. Anything else gets a line at the start, at the
    /// end, and at most every ten seconds between.
    void show_progress(tournament::Progress progress);
    /// Prints each different warning once, up to a limit.
    void warn(const std::string& warning);
    /// Prints the first failure that is reported for each entry.
    void report_failure(std::size_t entry, const std::string& name, const std::string& error);
    void print(const std::string& line);

private:
    using Clock = std::chrono::steady_clock;

    void print_locked(const std::string& line);

    std::mutex mutex_;
    Clock::time_point started_at_ = Clock::now();
    Clock::time_point printed_at_;
    std::optional<std::size_t> printed_done_;
    bool has_live_line_ = false;
    std::set<std::string> warnings_;
    std::set<std::size_t> failed_entries_;
};

}  // namespace toroids

#include "cli/tournament_console.hpp"

#include <fmt/format.h>

#include <iostream>
#include <utility>

#include "platform/environment.hpp"
#include "toroids/ai/core/text.hpp"
#include "tournament/user_text.hpp"

namespace toroids {
namespace {

constexpr const char* erase_terminal_line = "\r\033[K";

std::string minutes_and_seconds(double seconds) {
    const auto whole = static_cast<std::int64_t>(seconds);
    return fmt::format("{}:{:02}", whole / 60, whole % 60);
}

std::string tournament_progress_text(tournament::Progress progress, double seconds) {
    const auto [done, failed, total] = progress;
    std::string text =
        fmt::format("{} of {} games in {}", done, total, minutes_and_seconds(seconds));
    if (failed > 0) text += fmt::format(", {} with a failure", failed);
    if (done > 0 && done < total) {
        const double left = seconds * static_cast<double>(total - done) / static_cast<double>(done);
        text += fmt::format(", about {} left", minutes_and_seconds(left));
    }
    return text;
}

}  // namespace

void TournamentConsole::show_progress(tournament::Progress progress) {
    constexpr std::chrono::seconds plain_line_period{10};
    const std::scoped_lock lock(mutex_);
    if (printed_done_ == progress.total) return;
    const Clock::time_point now = Clock::now();
    const std::string text = tournament_progress_text(
        progress, std::chrono::duration<double>(now - started_at_).count());
    const bool is_last = progress.done == progress.total;
    if (platform::is_stderr_a_terminal() && !is_last) {
        std::cerr << erase_terminal_line + text << std::flush;
        has_live_line_ = true;
    } else if (is_last || !printed_done_ ||
               (progress.done > *printed_done_ && now - printed_at_ >= plain_line_period)) {
        print_locked(text);
        printed_at_ = now;
        printed_done_ = progress.done;
    }
}

void TournamentConsole::warn(const std::string& warning) {
    constexpr std::size_t max_warnings = 200;
    const std::scoped_lock lock(mutex_);
    if (warnings_.size() < max_warnings && warnings_.insert(warning).second) print_locked(warning);
}

void TournamentConsole::report_failure(std::size_t entry, const std::string& name,
                                       const std::string& error) {
    constexpr std::size_t max_name_characters = 60;
    const std::scoped_lock lock(mutex_);
    if (failed_entries_.insert(entry).second)
        print_locked(fmt::format("entry {}, '{}', failed: {}", entry + 1,
                                 tournament::shortened(name, max_name_characters), error));
}

void TournamentConsole::print(const std::string& line) {
    const std::scoped_lock lock(mutex_);
    print_locked(line);
}

void TournamentConsole::print_locked(const std::string& line) {
    std::cerr << (std::exchange(has_live_line_, false) ? erase_terminal_line : "") +
                     ai::printable(tournament::valid_utf8(line)) + '\n';
}

}  // namespace toroids

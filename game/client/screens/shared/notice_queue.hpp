// The messages shown at the bottom of the window, one at a time, and the warnings that are waiting
// to be printed to standard error.
#pragma once

#include <deque>
#include <set>

#include "content/levels/level_def.hpp"

namespace toroids {

class NoticeQueue {
public:
    /// Queues `notice`, unless the same text is already queued.
    void add(const std::string& notice);
    void add_and_log(const std::string& notice);
    /// Drops the queued notices, and shows `notice` at once.
    void replace_all(const std::string& notice);
    void clear() { queue_.clear(); }

    /// Logs each warning that has not been seen before, and queues a notice for the first of them.
    void add_content_warnings(const ContentWarnings& warnings);
    void forget_content_warnings() { seen_warnings_.clear(); }

    /// Logs an error in the content, and shows it in place of any notice until clear_error().
    void set_error(const std::string& message);
    void clear_error() { error_.clear(); }

    void log(std::string warning) { log_.push_back(std::move(warning)); }
    std::vector<std::string> take_log() { return std::exchange(log_, {}); }

    /// Moves on to the next notice when the current one has been shown for long enough.
    void tick();
    std::optional<std::string> current() const;

private:
    std::deque<std::string> queue_;
    Ticks shown_for_;
    std::string error_;
    std::vector<std::string> log_;
    std::set<std::string> seen_warnings_;
};

}  // namespace toroids

// Queues notices and times them out.
#include "client/screens/shared/notice_queue.hpp"

#include <algorithm>

namespace toroids {

void NoticeQueue::add(const std::string& notice) {
    if (std::ranges::count(queue_, notice) == 0) queue_.push_back(notice);
}

void NoticeQueue::add_and_log(const std::string& notice) {
    log("toroids: " + notice);
    queue_.push_back(notice);
}

void NoticeQueue::replace_all(const std::string& notice) {
    queue_ = {notice};
    shown_for_ = {};
}

void NoticeQueue::add_content_warnings(const ContentWarnings& warnings) {
    ContentWarnings unseen;
    for (const std::string& warning : warnings) {
        if (seen_warnings_.insert(warning).second) unseen.push_back(warning);
    }
    if (unseen.empty()) return;
    add(unseen.front() + (unseen.size() > 1 ? " ('toroids check' lists the others.)" : ""));
    log_.insert(log_.end(), unseen.begin(), unseen.end());
}

void NoticeQueue::set_error(const std::string& message) {
    error_ = message;
    log(message);
}

void NoticeQueue::tick() {
    constexpr Ticks notice_time{7 * ticks_per_second};
    if (!queue_.empty()) shown_for_ += Ticks{1};
    if (shown_for_ < notice_time) return;
    queue_.pop_front();
    shown_for_ = {};
}

std::optional<std::string> NoticeQueue::current() const {
    if (!error_.empty()) return error_ + " (The last good version is still in use.)";
    if (queue_.empty()) return std::nullopt;
    return queue_.front();
}

}  // namespace toroids

// The thread that does the slow synthesis, so that neither the game nor the mix waits for it. It
// readies the band, and then each line as it comes.
#pragma once

#include <condition_variable>
#include <memory>
#include <mutex>
#include <thread>

#include "audio/desk.hpp"

namespace toroids {

class Booth {
public:
    /// `desk` must outlive it.
    Booth(Desk& desk, std::shared_ptr<const Music> music);

    /// Returns at once. A line that has not been begun gives way to the next.
    void record(Desk::Take take, const LineView& line);

private:
    void work(const std::stop_token& stop, Desk& desk);

    std::mutex mutex_;
    std::condition_variable_any wake_;
    std::optional<std::pair<Desk::Take, LineView>> next_;
    std::jthread thread_;  // last, so that it starts after the others, and stops before
};

}  // namespace toroids

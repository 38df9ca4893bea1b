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
    ~Booth();
    Booth(const Booth&) = delete;
    Booth(Booth&&) = delete;
    Booth& operator=(const Booth&) = delete;
    Booth& operator=(Booth&&) = delete;

    /// Returns at once. A line that has not been begun gives way to the next.
    void record(Desk::Take take, const LineView& line);

private:
    void work(Desk& desk);

    std::mutex mutex_;
    std::condition_variable wake_;
    std::optional<std::pair<Desk::Take, LineView>> next_;
    bool is_stopping_ = false;
    std::thread
        thread_;  // last, so that it starts after the others; libc++ before 20 has no jthread
};

}  // namespace toroids

// Does slow work away from the game's frames. On a desktop the worker is a thread. A page has no
// threads, so there it is a second program in a Web Worker, which shares no memory with the game.
// That is why a request and its reply are bytes.
#pragma once

#include <cstddef>
#include <functional>
#include <memory>
#include <span>
#include <vector>

namespace toroids::platform {

class BackgroundWorker {
public:
    using Bytes = std::vector<std::byte>;
    using RequestHandler = std::function<Bytes(std::span<const std::byte> request)>;
    using ReplyHandler = std::function<void(std::span<const std::byte> reply)>;

    /// On a desktop, `handler` answers the requests. In a browser, the script `program` beside the
    /// page answers them. `handler` runs on the page only if that script fails.
    BackgroundWorker(const char* program, RequestHandler handler);
    /// Drops the work that has not started. No handler is called afterwards.
    ~BackgroundWorker();
    BackgroundWorker(const BackgroundWorker&) = delete;
    BackgroundWorker(BackgroundWorker&&) = delete;
    BackgroundWorker& operator=(const BackgroundWorker&) = delete;
    BackgroundWorker& operator=(BackgroundWorker&&) = delete;

    /// Replaces any earlier request that has not started. `on_reply` may run on another thread.
    void request(Bytes request, ReplyHandler on_reply);

    /// Runs work that needs the game's memory, ahead of any request that has not started. In a
    /// browser it runs before this returns, so use it only while the game is loading something.
    void run_task(std::function<void()> task);

private:
    struct State;
    std::unique_ptr<State> state_;
};

}  // namespace toroids::platform

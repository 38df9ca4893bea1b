#include "platform/background_worker.hpp"

#include <condition_variable>
#include <deque>
#include <mutex>
#include <thread>
#include <utility>

namespace toroids::platform {

struct BackgroundWorker::State {
    RequestHandler handler;
    std::mutex mutex;
    std::condition_variable has_changed;
    std::deque<std::function<void()>> tasks;
    std::function<void()> waiting_request;
    bool is_stopping = false;
    std::thread thread;  // libc++ before version 20 has no jthread

    // Waits for work. Returns an empty function when the worker is to stop.
    std::function<void()> take_work() {
        std::unique_lock lock(mutex);
        has_changed.wait(lock, [&] { return is_stopping || !tasks.empty() || waiting_request; });
        if (is_stopping) return nullptr;
        if (tasks.empty()) return std::exchange(waiting_request, nullptr);
        std::function<void()> task = std::move(tasks.front());
        tasks.pop_front();
        return task;
    }
};

BackgroundWorker::BackgroundWorker(const char* /*program*/, RequestHandler handler)
    : state_(std::make_unique<State>()) {
    state_->handler = std::move(handler);
    state_->thread = std::thread([state = state_.get()] {
        while (const std::function<void()> work = state->take_work()) work();
    });
}

BackgroundWorker::~BackgroundWorker() {
    {
        const std::scoped_lock lock(state_->mutex);
        state_->is_stopping = true;
    }
    state_->has_changed.notify_one();
    state_->thread.join();
}

void BackgroundWorker::request(Bytes request, ReplyHandler on_reply) {
    const std::scoped_lock lock(state_->mutex);
    state_->waiting_request = [state = state_.get(), bytes = std::move(request),
                               reply_to = std::move(on_reply)] { reply_to(state->handler(bytes)); };
    state_->has_changed.notify_one();
}

void BackgroundWorker::run_task(std::function<void()> task) {
    const std::scoped_lock lock(state_->mutex);
    state_->tasks.push_back(std::move(task));
    state_->has_changed.notify_one();
}

}  // namespace toroids::platform

// The worker's program posts one message when it is ready, and then one reply to each request.
#include "platform/background_worker.hpp"

#include <cstdint>
#include <optional>
#include <utility>

// worker_imports.js defines these. `owner` identifies the worker, and is passed to `on_event`.
extern "C" {
void worker_start(void* owner, const char* program,
                  void (*on_event)(void* owner, bool has_failed, std::size_t reply_size));
void worker_post(void* owner, const std::byte* request, std::size_t size);
void worker_copy_reply(void* owner, std::byte* reply);
void worker_stop(void* owner);
}

namespace toroids::platform {

struct BackgroundWorker::State {
    enum class Program : std::uint8_t { Loading, Ready, Failed };

    struct Request {
        Bytes bytes;
        ReplyHandler on_reply;
    };

    RequestHandler handler;
    Program program = Program::Loading;
    std::optional<Request> posted;
    std::optional<Request> waiting;

    void start_waiting_request() {
        if (program == Program::Loading || posted || !waiting) return;
        Request next = *std::exchange(waiting, std::nullopt);
        if (program == Program::Ready) {
            worker_post(this, next.bytes.data(), next.bytes.size());
            posted = std::move(next);
        } else {
            next.on_reply(handler(next.bytes));
        }
    }

    void handle_event(bool has_failed, std::size_t reply_size) {
        program = has_failed ? Program::Failed : Program::Ready;
        std::optional<Request> answered = std::exchange(posted, std::nullopt);
        if (has_failed) {
            if (!waiting) waiting = std::move(answered);
        } else if (answered) {
            Bytes reply(reply_size);
            worker_copy_reply(this, reply.data());
            answered->on_reply(reply);
        }
        start_waiting_request();
    }
};

BackgroundWorker::BackgroundWorker(const char* program, RequestHandler handler)
    : state_(std::make_unique<State>()) {
    state_->handler = std::move(handler);
    worker_start(state_.get(), program, [](void* state, bool has_failed, std::size_t reply_size) {
        static_cast<State*>(state)->handle_event(has_failed, reply_size);
    });
}

BackgroundWorker::~BackgroundWorker() { worker_stop(state_.get()); }

void BackgroundWorker::request(Bytes request, ReplyHandler on_reply) {
    state_->waiting = {std::move(request), std::move(on_reply)};
    state_->start_waiting_request();
}

// The desktop needs this signature.
// NOLINTNEXTLINE(readability-convert-member-functions-to-static,performance-unnecessary-value-param)
void BackgroundWorker::run_task(std::function<void()> task) { task(); }

}  // namespace toroids::platform

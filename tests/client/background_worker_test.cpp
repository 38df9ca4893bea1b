// The desktop's background worker.
#include "platform/background_worker.hpp"

#include <atomic>
#include <future>
#include <thread>

#include "support/catch.hpp"
#include "support/process.hpp"

using toroids::platform::BackgroundWorker;

TEST_CASE("A busy background worker keeps every task, and only the newest request") {
    std::vector<int> finished;
    std::atomic<bool> has_replied = false;
    std::thread::id handler_thread;
    std::promise<void> may_go_on;
    BackgroundWorker worker("unused.js", [&](std::span<const std::byte> request) {
        handler_thread = std::this_thread::get_id();
        return BackgroundWorker::Bytes{request.front() << 1};
    });
    const auto record_reply = [&](std::span<const std::byte> reply) {
        finished.push_back(std::to_integer<int>(reply.front()));
        has_replied = true;
    };

    worker.run_task([&] { may_go_on.get_future().wait(); });
    worker.request({std::byte{10}}, record_reply);
    worker.run_task([&] { finished.push_back(1); });
    worker.request({std::byte{20}}, record_reply);
    worker.run_task([&] { finished.push_back(2); });
    may_go_on.set_value();

    REQUIRE(toroids::test::eventually([&] { return has_replied.load(); }));
    CHECK(finished == std::vector{1, 2, 40});
    CHECK(handler_thread != std::this_thread::get_id());
}

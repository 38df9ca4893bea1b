#include "audio/booth.hpp"

#include "audio/speech.hpp"

namespace toroids {

Booth::Booth(Desk& desk, std::shared_ptr<const Music> music)
    : thread_([this, &desk, score = std::move(music)] {
          desk.seat(Band(*score));
          work(desk);
      }) {}

Booth::~Booth() {
    {
        const std::scoped_lock lock(mutex_);
        is_stopping_ = true;
    }
    wake_.notify_one();
    thread_.join();
}

void Booth::record(Desk::Take take, const LineView& line) {
    const std::scoped_lock lock(mutex_);
    next_ = {take, line};
    wake_.notify_one();
}

void Booth::work(Desk& desk) {
    while (true) {
        std::unique_lock lock(mutex_);
        wake_.wait(lock, [&] { return next_ || is_stopping_; });
        if (is_stopping_) return;
        const auto [take, line] = *std::exchange(next_, std::nullopt);
        lock.unlock();
        desk.load(take, speak(line.text, line.timbre, line.seconds));
    }
}

}  // namespace toroids

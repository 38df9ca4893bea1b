#include "audio/booth.hpp"

#include "audio/speech.hpp"

namespace toroids {

Booth::Booth(Desk& desk, std::shared_ptr<const Music> music)
    : thread_([this, &desk, score = std::move(music)](const std::stop_token& stop) {
          desk.seat(Band(*score));
          work(stop, desk);
      }) {}

void Booth::record(Desk::Take take, const LineView& line) {
    const std::scoped_lock lock(mutex_);
    next_ = {take, line};
    wake_.notify_one();
}

void Booth::work(const std::stop_token& stop, Desk& desk) {
    while (true) {
        std::unique_lock lock(mutex_);
        if (!wake_.wait(lock, stop, [&] { return next_.has_value(); })) return;
        const auto [take, line] = *std::exchange(next_, std::nullopt);
        lock.unlock();
        desk.load(take, speak(line.text, line.timbre, line.seconds));
    }
}

}  // namespace toroids

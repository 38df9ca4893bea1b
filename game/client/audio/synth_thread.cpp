#include "client/audio/synth_thread.hpp"

#include "client/audio/radio_speech.hpp"

namespace toroids {

SynthThread::SynthThread(Mixer& desk, std::shared_ptr<const MusicDef> music)
    : thread_([this, &desk, score = std::move(music)] {
          desk.seat(MusicPlayer(*score));
          work(desk);
      }) {}

SynthThread::~SynthThread() {
    {
        const std::scoped_lock lock(mutex_);
        is_stopping_ = true;
    }
    wake_.notify_one();
    thread_.join();
}

void SynthThread::record(Mixer::SpeechId take, const RadioLineView& line) {
    const std::scoped_lock lock(mutex_);
    next_ = {take, line};
    wake_.notify_one();
}

void SynthThread::work(Mixer& desk) {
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

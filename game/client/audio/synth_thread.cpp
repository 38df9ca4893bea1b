#include "client/audio/synth_thread.hpp"

#include "client/audio/radio_speech.hpp"

namespace toroids {

SynthThread::SynthThread(Mixer& mixer, std::shared_ptr<const MusicDef> music)
    : thread_([this, &mixer, music_def = std::move(music)] {
          mixer.set_music_player(MusicPlayer(*music_def));
          run(mixer);
      }) {}

SynthThread::~SynthThread() {
    {
        const std::scoped_lock lock(mutex_);
        is_stopping_ = true;
    }
    condition_.notify_one();
    thread_.join();
}

void SynthThread::request_speech(Mixer::SpokenLineId speech_id, const RadioLineView& line) {
    const std::scoped_lock lock(mutex_);
    pending_ = {speech_id, line};
    condition_.notify_one();
}

void SynthThread::run(Mixer& mixer) {
    while (true) {
        std::unique_lock lock(mutex_);
        condition_.wait(lock, [&] { return pending_ || is_stopping_; });
        if (is_stopping_) return;
        const auto [speech_id, line] = *std::exchange(pending_, std::nullopt);
        lock.unlock();
        mixer.load_speech(speech_id,
                          synthesise_radio_line(line.text, line.voice_params, line.seconds));
    }
}

}  // namespace toroids

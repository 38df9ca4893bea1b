// The thread that does the slow synthesis, so that neither the game nor the audio thread waits for
// it. It builds the MusicPlayer first, and then synthesises each radio line on request.
#pragma once

#include <condition_variable>
#include <memory>
#include <mutex>
#include <thread>

#include "client/audio/mixer.hpp"

namespace toroids {

class SynthThread {
public:
    /// `mixer` must outlive the SynthThread.
    SynthThread(Mixer& mixer, std::shared_ptr<const MusicDef> music);
    ~SynthThread();
    SynthThread(const SynthThread&) = delete;
    SynthThread(SynthThread&&) = delete;
    SynthThread& operator=(const SynthThread&) = delete;
    SynthThread& operator=(SynthThread&&) = delete;

    /// Returns at once. Replaces any earlier request that has not been started.
    void request_speech(Mixer::SpokenLineId speech_id, const RadioLineView& line);

private:
    void run(Mixer& mixer);

    std::mutex mutex_;
    std::condition_variable condition_;
    std::optional<std::pair<Mixer::SpokenLineId, RadioLineView>> pending_;
    bool is_stopping_ = false;
    std::thread
        thread_;  // last, so that it starts after the other members; libc++ < 20 has no jthread
};

}  // namespace toroids

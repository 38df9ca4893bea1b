// Plays sound cues through SDL2_mixer, with the music and speech mixed on top. If the audio device
// is lost, playback moves to the default device. If there is no device, it prints a notice and
// stays silent until one is plugged in.
#pragma once

#include <SDL.h>

#include <array>
#include <iosfwd>
#include <map>
#include <memory>

#include "client/audio/mixer.hpp"
#include "client/audio/mixing_math.hpp"
#include "content/assets.hpp"
#include "platform/background_worker.hpp"
#include "view/frame.hpp"

struct Mix_Chunk;  // NOLINT(readability-identifier-naming): SDL_mixer names it

namespace toroids {

class AudioDevice {
public:
    /// `notices` must outlive the AudioDevice.
    AudioDevice(const Assets& assets, std::ostream& notices);
    ~AudioDevice();
    AudioDevice(const AudioDevice&) = delete;
    AudioDevice(AudioDevice&&) = delete;
    AudioDevice& operator=(const AudioDevice&) = delete;
    AudioDevice& operator=(AudioDevice&&) = delete;

    /// Later cues are ids in `sounds`. The effects that are playing go on.
    void set_sounds(const SoundDefs& sounds);
    /// The old music plays until the new has been synthesised.
    void set_music(std::shared_ptr<const MusicDef> music);

    /// Plays one tick's cues. A sound that is cued several times plays once.
    void play(std::span<const SoundCue> cues);
    /// Updates the volumes, the music's intensity and the radio line. Call it once per frame.
    void update_soundtrack(const SoundtrackState& soundtrack);
    /// Stops the sound effects that are playing. Music and speech continue.
    void stop_effects() const;
    void handle(const SDL_Event& event);

private:
    struct SoundClip {
        std::vector<std::int16_t> samples;  // `chunk` points into these samples
        std::unique_ptr<Mix_Chunk, void (*)(Mix_Chunk*)> chunk{nullptr, nullptr};
    };

    SoundClip clip_at_random_pitch(SoundId sound);
    void start(const SoundCue& cue);
    void synthesise_music();
    void request_speech(Mixer::SpokenLineId speech_id, const RadioLineView& line);
    void open();
    void close();

    SoundDefs sounds_;
    std::shared_ptr<const MusicDef> music_;
    std::ostream& notices_;
    bool open_ = false;
    std::optional<Uint32> last_lost_at_;  // SDL timestamp, in milliseconds
    Mixer mixer_;
    // It synthesises the music and the speech, and exists while the device is open.
    std::optional<platform::BackgroundWorker> worker_;
    std::optional<std::pair<Ticks, std::string>> current_line_;  // start tick and text
    std::uint32_t lines_started_ = 0;
    std::map<SoundId, std::vector<std::int16_t>> synthesised_;  // each on its first use
    std::array<SoundClip, channel_count> clips_;                // one for each channel
    std::array<MixerChannel, channel_count> channels_{};
    std::uint64_t sounds_started_ = 0;
    Random random_{1};
};

}  // namespace toroids

// The final mixing stage. It takes the sound effects as mixed by SDL_mixer, adds speech and music,
// each at its own volume, ducks the effects and the music under the speech, and limits the sum.
//
// Call mix() from the audio thread, and the other functions from any other thread.
#pragma once

#include <cstdint>
#include <memory>
#include <mutex>
#include <span>
#include <vector>

#include "client/audio/music_player.hpp"
#include "view/soundtrack_state.hpp"

namespace toroids {

class Mixer {
public:
    /// Identifies a radio line by its sequence number.
    enum class SpokenLineId : std::uint32_t {};

    struct MixerControls {
        Volumes volumes;
        std::optional<float> intensity;
        std::optional<SpokenLineId> current_speech;  ///< any other line fades out at once
        float pan = 0;
        bool speech_paused = false;
    };

    void set_controls(const MixerControls& controls);
    /// Stores a line's samples. They play from the start while that line is `current_speech`.
    void load_speech(SpokenLineId speech_id, std::vector<float> samples);
    void set_music_player(MusicPlayer music_player);

    /// Mixes into `samples` in place. The samples are interleaved stereo.
    void mix(std::span<std::int16_t> samples);

private:
    // A gain that moves gradually towards its target, to avoid clicks.
    struct SmoothedGain {
        float level = 0;
        float move_towards(float wanted, float rate) { return level += (wanted - level) * rate; }
    };

    void mix_block(std::span<std::int16_t> samples);
    float next_speech_sample();

    std::mutex mutex_;  // held while mixing or moving data in, never during synthesis
    MixerControls controls_;
    std::optional<MusicPlayer> music_player_;
    std::vector<float> speech_samples_;
    SpokenLineId loaded_speech_{};
    std::size_t speech_position_ = 0;
    SmoothedGain speech_level_;
    SmoothedGain music_level_;
    SmoothedGain pan_;
    SmoothedGain ducking_;
    Limiter limiter_;
};

}  // namespace toroids

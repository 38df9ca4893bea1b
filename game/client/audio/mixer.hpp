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
    enum class SpeechId : std::uint32_t {};

    struct MixerControls {
        Volumes volumes;
        std::optional<float> intensity;
        std::optional<SpeechId> on_air;  ///< any other line fades out at once
        float pan = 0;
        bool held = false;
    };

    void set(const MixerControls& faders);
    /// Stores a line's samples. They play from the start while that line is `current_speech`.
    void load(SpeechId take, std::vector<float> samples);
    void seat(MusicPlayer band);

    /// Mixes into `samples` in place. The samples are interleaved stereo.
    void mix(std::span<std::int16_t> samples);

private:
    // A gain that moves gradually towards its target, to avoid clicks.
    struct SmoothedGain {
        float level = 0;
        float towards(float wanted, float rate) { return level += (wanted - level) * rate; }
    };

    void mix_block(std::span<std::int16_t> samples);
    float next_of_voice();

    std::mutex mutex_;  // held while mixing or moving data in, never during synthesis
    MixerControls faders_;
    std::optional<MusicPlayer> band_;
    std::vector<float> voice_;
    SpeechId take_{};
    std::size_t spoken_ = 0;
    SmoothedGain voice_level_;
    SmoothedGain music_level_;
    SmoothedGain pan_;
    SmoothedGain ducking_;
    Limiter limiter_;
};

}  // namespace toroids

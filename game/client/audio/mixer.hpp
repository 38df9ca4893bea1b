// The last stage of the sound. It takes the effects as SDL_mixer has mixed them, adds the voice and
// the music, each at its own volume, ducks the other two under the voice, and limits the sum.
//
// mix() is for the audio thread, and the rest for any other.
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
    /// Counts the lines that have been on the air.
    enum class SpeechId : std::uint32_t {};

    struct MixerControls {
        Volumes volumes;
        std::optional<float> intensity;
        std::optional<SpeechId> on_air;  ///< any other fades out at once
        float pan = 0;
        bool held = false;
    };

    void set(const MixerControls& faders);
    /// A line's samples, which play from their start while it is on the air.
    void load(SpeechId take, std::vector<float> samples);
    void seat(MusicPlayer band);

    /// Interleaved stereo, in place.
    void mix(std::span<std::int16_t> samples);

private:
    // Moves towards a level without a click.
    struct SmoothedGain {
        float level = 0;
        float towards(float wanted, float rate) { return level += (wanted - level) * rate; }
    };

    void mix_block(std::span<std::int16_t> samples);
    float next_of_voice();

    std::mutex mutex_;  // held for a block of mixing, or a move, and never for synthesis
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

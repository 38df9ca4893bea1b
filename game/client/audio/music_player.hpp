// Adaptive music by vertical layering, from a MusicDef (content/media/music_def.hpp). Layers start
// and stop only on bar lines, according to the peak intensity of the previous bar, so the music
// builds and thins without losing the beat.
#pragma once

#include <cstdint>
#include <map>
#include <span>
#include <vector>

#include "client/audio/mixing_math.hpp"
#include "content/media/music_def.hpp"

namespace toroids {

class MusicPlayer {
public:
    /// Synthesises every note, which takes a few tenths of a second.
    explicit MusicPlayer(const MusicDef& music);

    /// Adds the next samples of the music to `out`. Does not allocate.
    void render(std::span<StereoSample> out, float intensity);

private:
    struct ScheduledNote {
        std::size_t start = 0;  // in samples
        int semitones = 0;
        float level = 1;
    };

    struct MusicLayerPlayback {
        std::map<int, std::vector<std::int16_t>> samples_by_pitch;
        std::vector<ScheduledNote> notes;
        FloatRange intensity;
        StereoSample pan;
        float echo = 0;
        bool is_active = false;
        float gain = 0;
    };

    static constexpr std::size_t max_block_frames = 256;

    void render_layer(MusicLayerPlayback& playback, std::span<StereoSample> out,
                      std::span<float> send) const;
    void apply_echo(std::span<StereoSample> out, std::span<const float> send);

    std::vector<MusicLayerPlayback> layers_;
    std::size_t bar_length_;  // bar_length_, loop_length_ and position_ are in samples
    std::size_t loop_length_;
    std::size_t position_ = 0;
    float peak_intensity_ = 0;  // since the last bar line
    std::vector<StereoSample> delay_line_;
    std::size_t delay_position_ = 0;
};

}  // namespace toroids

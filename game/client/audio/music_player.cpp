#include "client/audio/music_player.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "client/audio/sound_synth.hpp"

namespace toroids {
namespace {

// An active layer stays active this far outside its intensity range, so that it does not toggle.
constexpr float intensity_hysteresis = 0.05f;
constexpr float fade_in_rate = 1 / (0.01f * sample_rate);
constexpr float fade_out_rate = 1 / (1.5f * sample_rate);
constexpr float echo_feedback = 0.45f;

}  // namespace

MusicPlayer::MusicPlayer(const MusicDef& music)
    : bar_length_(to_samples(music.bar_seconds)),
      loop_length_(bar_length_ * music.bars),
      delay_line_(bar_length_ * 3 / 16) {
    for (const MusicDef::MusicLayer& layer : music.layers) {
        MusicLayerPlayback& playback = layers_.emplace_back(MusicLayerPlayback{
            .intensity = layer.intensity, .pan = pan_gains(layer.pan), .echo = layer.echo});
        for (const MusicDef::MusicNote& note : layer.notes) {
            const auto [pitch, is_new] = playback.samples_by_pitch.try_emplace(note.semitones);
            if (is_new)
                pitch->second =
                    to_int16(synthesise(layer.instrument, static_cast<float>(note.semitones)));
            playback.notes.push_back({static_cast<std::size_t>(static_cast<double>(note.bar) *
                                                               static_cast<double>(bar_length_)),
                                      note.semitones, note.level});
        }
    }
}

void MusicPlayer::render_layer(MusicLayerPlayback& playback, std::span<StereoSample> out,
                               std::span<float> send) const {
    std::array<float, max_block_frames> mono{};
    for (const ScheduledNote& note : playback.notes) {
        const std::vector<std::int16_t>& samples = playback.samples_by_pitch.at(note.semitones);
        const float level = note.level / full_scale;
        // The first loop adds a note that begins within this block. The second adds a note that is
        // still ringing, from this pass through the music or the previous one.
        const std::size_t wait = (note.start + loop_length_ - position_) % loop_length_;
        for (std::size_t i = wait; i < std::min(out.size(), wait + samples.size()); ++i)
            mono.at(i) += level * static_cast<float>(samples[i - wait]);
        const std::size_t age = loop_length_ - wait;
        for (std::size_t i = 0; i < out.size() && age + i < samples.size(); ++i)
            mono.at(i) += level * static_cast<float>(samples[age + i]);
    }
    for (std::size_t i = 0; i < out.size(); ++i) {
        playback.gain = std::clamp(
            playback.gain + (playback.is_active ? fade_in_rate : -fade_out_rate), 0.0f, 1.0f);
        out[i] += playback.pan * (mono.at(i) * playback.gain);
        send[i] += mono.at(i) * playback.gain * playback.echo;
    }
}

// A ping-pong delay of one dotted quaver.
void MusicPlayer::apply_echo(std::span<StereoSample> out, std::span<const float> send) {
    constexpr float inaudible = 1e-9f;  // keeps a dying echo out of the slow, denormal range
    for (std::size_t i = 0; i < out.size(); ++i) {
        StereoSample& old = delay_line_[delay_position_];
        out[i] += old;
        old = {send[i] + echo_feedback * old.right + inaudible, echo_feedback * old.left};
        delay_position_ = (delay_position_ + 1) % delay_line_.size();
    }
}

void MusicPlayer::render(std::span<StereoSample> out, float intensity) {
    while (!out.empty()) {
        const std::span<StereoSample> block = out.first(
            std::min({out.size(), max_block_frames, bar_length_ - position_ % bar_length_}));
        std::array<float, max_block_frames> send{};
        peak_intensity_ = std::max(peak_intensity_, intensity);
        for (MusicLayerPlayback& playback : layers_) {
            const float margin = playback.is_active ? intensity_hysteresis : 0;
            if (position_ % bar_length_ == 0)
                playback.is_active = peak_intensity_ >= playback.intensity.low - margin &&
                                     peak_intensity_ <= playback.intensity.high + margin;
            if (playback.is_active || playback.gain > 0) render_layer(playback, block, send);
        }
        if (position_ % bar_length_ == 0) peak_intensity_ = 0;
        apply_echo(block, send);
        position_ = (position_ + block.size()) % loop_length_;
        out = out.subspan(block.size());
    }
}

}  // namespace toroids

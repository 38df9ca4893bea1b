#include "client/audio/music_player.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "client/audio/sound_synth.hpp"

namespace toroids {
namespace {

// An active layer stays active this far outside its intensity range, so that it does not toggle.
constexpr float loyalty = 0.05f;
constexpr float fade_in = 1 / (0.01f * sample_rate);
constexpr float fade_out = 1 / (1.5f * sample_rate);
constexpr float feedback = 0.45f;
constexpr float note_scale = 32767;

// The notes' samples are the largest thing in the game's memory, and 16 bits halves their size.
std::vector<std::int16_t> in_sixteen_bits(const std::vector<float>& samples) {
    std::vector<std::int16_t> packed(samples.size());
    std::ranges::transform(samples, packed.begin(), [](float sample) {
        return static_cast<std::int16_t>(std::lrint(std::clamp(sample, -1.0f, 1.0f) * note_scale));
    });
    return packed;
}

}  // namespace

MusicPlayer::MusicPlayer(const MusicDef& music)
    : bar_(to_samples(music.bar_seconds)), round_(bar_ * music.bars), delay_(bar_ * 3 / 16) {
    for (const MusicDef::MusicLayer& layer : music.layers) {
        LayerPlayback& part = parts_.emplace_back(LayerPlayback{
            .intensity = layer.intensity, .pan = panned(layer.pan), .echo = layer.echo});
        for (const MusicDef::MusicNote& note : layer.notes) {
            const auto [pitch, is_new] = part.pitches.try_emplace(note.semitones);
            if (is_new)
                pitch->second = in_sixteen_bits(
                    synthesise(layer.instrument, static_cast<float>(note.semitones)));
            part.notes.push_back({static_cast<std::size_t>(static_cast<double>(note.bar) *
                                                           static_cast<double>(bar_)),
                                  note.semitones, note.level});
        }
    }
}

void MusicPlayer::play_part(LayerPlayback& part, std::span<StereoSample> out,
                            std::span<float> send) const {
    std::array<float, block> mono{};
    for (const ScheduledNote& note : part.notes) {
        const std::vector<std::int16_t>& samples = part.pitches.at(note.semitones);
        const float level = note.level / note_scale;
        // The first loop adds a note that begins within this block. The second adds a note that is
        // still ringing, from this pass through the music or the previous one.
        const std::size_t wait = (note.start + round_ - now_) % round_;
        for (std::size_t i = wait; i < std::min(out.size(), wait + samples.size()); ++i)
            mono.at(i) += level * static_cast<float>(samples[i - wait]);
        const std::size_t age = round_ - wait;
        for (std::size_t i = 0; i < out.size() && age + i < samples.size(); ++i)
            mono.at(i) += level * static_cast<float>(samples[age + i]);
    }
    for (std::size_t i = 0; i < out.size(); ++i) {
        part.gain = std::clamp(part.gain + (part.is_in ? fade_in : -fade_out), 0.0f, 1.0f);
        out[i] += part.pan * (mono.at(i) * part.gain);
        send[i] += mono.at(i) * part.gain * part.echo;
    }
}

// A ping-pong delay of one dotted quaver.
void MusicPlayer::echo(std::span<StereoSample> out, std::span<const float> send) {
    constexpr float inaudible = 1e-9f;  // keeps a dying echo out of the slow, denormal range
    for (std::size_t i = 0; i < out.size(); ++i) {
        StereoSample& old = delay_[tap_];
        out[i] += old;
        old = {send[i] + feedback * old.right + inaudible, feedback * old.left};
        tap_ = (tap_ + 1) % delay_.size();
    }
}

void MusicPlayer::play(std::span<StereoSample> out, float intensity) {
    while (!out.empty()) {
        const std::span<StereoSample> stretch =
            out.first(std::min({out.size(), block, bar_ - now_ % bar_}));
        std::array<float, block> send{};
        peak_ = std::max(peak_, intensity);
        for (LayerPlayback& part : parts_) {
            const float margin = part.is_in ? loyalty : 0;
            if (now_ % bar_ == 0)
                part.is_in =
                    peak_ >= part.intensity.low - margin && peak_ <= part.intensity.high + margin;
            if (part.is_in || part.gain > 0) play_part(part, stretch, send);
        }
        if (now_ % bar_ == 0) peak_ = 0;
        echo(stretch, send);
        now_ = (now_ + stretch.size()) % round_;
        out = out.subspan(stretch.size());
    }
}

}  // namespace toroids

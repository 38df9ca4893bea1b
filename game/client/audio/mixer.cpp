#include "client/audio/mixer.hpp"

#include <array>

#include "client/audio/sound_synth.hpp"

namespace toroids {
namespace {

constexpr std::size_t mix_block_frames = 256;
constexpr float fast_rate = 1 / (0.008f * sample_rate);
constexpr float medium_rate = 1 / (0.05f * sample_rate);
constexpr float slow_rate = 1 / (0.3f * sample_rate);
constexpr float silence_threshold = 1e-4f;
// The fractions by which speech lowers the effects and the music.
constexpr float effects_duck = 0.45f;
constexpr float music_duck = 0.55f;

// The gain is the square of the volume, so that the volume steps sound even.
float volume_to_gain(int volume) {
    constexpr float at_full = 1.25f;
    const float share = static_cast<float>(volume) / Volumes::full;
    return at_full * share * share;
}

}  // namespace

void Mixer::set_controls(const MixerControls& controls) {
    const std::scoped_lock lock(mutex_);
    controls_ = controls;
}

void Mixer::load_speech(SpokenLineId speech_id, std::vector<float> samples) {
    const std::scoped_lock lock(mutex_);
    speech_samples_.swap(samples);
    loaded_speech_ = speech_id;
    speech_position_ = 0;
    pan_.level = controls_.pan;
}

void Mixer::set_music_player(MusicPlayer music_player) {
    const std::scoped_lock lock(mutex_);
    music_player_ = std::move(music_player);
}

float Mixer::next_speech_sample() {
    const bool is_live = controls_.current_speech == loaded_speech_ && !controls_.speech_paused &&
                         speech_position_ < speech_samples_.size();
    const float wanted = is_live ? volume_to_gain(controls_.volumes.voice) : 0;
    ducking_.move_towards(std::min(1.0f, 2 * wanted), wanted > 0 ? medium_rate : slow_rate);
    if (ducking_.level < silence_threshold && wanted == 0) ducking_.level = 0;
    if ((!is_live && speech_level_.level < silence_threshold) ||
        speech_position_ >= speech_samples_.size())
        return 0;
    return speech_samples_[speech_position_++] * speech_level_.move_towards(wanted, fast_rate);
}

void Mixer::mix_block(std::span<std::int16_t> samples) {
    const std::size_t count = samples.size() / 2;
    const float music_gain = controls_.intensity ? volume_to_gain(controls_.volumes.music) : 0;
    const bool has_music =
        music_player_ && (music_gain > 0 || music_level_.level > silence_threshold);
    std::array<StereoSample, mix_block_frames> music{};
    if (has_music)
        music_player_->render(std::span(music).first(count), controls_.intensity.value_or(0));

    const float effects_gain =
        volume_to_gain(controls_.volumes.effects) * channel_count / full_scale;
    const StereoSample pan =
        pan_gains(pan_.move_towards(controls_.pan, medium_rate * static_cast<float>(count)));
    for (std::size_t i = 0; i < count; ++i) {
        const StereoSample effects{static_cast<float>(samples[2 * i]),
                                   static_cast<float>(samples[2 * i + 1])};
        StereoSample sum = pan * next_speech_sample();
        sum += effects * (effects_gain * (1 - effects_duck * ducking_.level));
        if (has_music)
            sum += music.at(i) * (music_level_.move_towards(music_gain, medium_rate) *
                                  (1 - music_duck * ducking_.level));
        sum = limiter_.process(sum) * full_scale;
        samples[2 * i] = static_cast<std::int16_t>(sum.left);
        samples[2 * i + 1] = static_cast<std::int16_t>(sum.right);
    }
}

void Mixer::mix(std::span<std::int16_t> samples) {
    const std::scoped_lock lock(mutex_);
    for (std::size_t at = 0; at < samples.size(); at += 2 * mix_block_frames)
        mix_block(samples.subspan(at, std::min(2 * mix_block_frames, samples.size() - at)));
}

}  // namespace toroids

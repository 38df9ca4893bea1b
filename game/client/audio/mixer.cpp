#include "client/audio/mixer.hpp"

#include <array>

#include "client/audio/sound_synth.hpp"

namespace toroids {
namespace {

constexpr std::size_t block = 256;
constexpr float quick = 1 / (0.008f * sample_rate);
constexpr float brisk = 1 / (0.05f * sample_rate);
constexpr float slow = 1 / (0.3f * sample_rate);
constexpr float silent = 1e-4f;
// The fractions by which speech lowers the effects and the music.
constexpr float effects_duck = 0.45f;
constexpr float music_duck = 0.55f;

// The gain is the square of the volume, so that the volume steps sound even.
float gain_of(int volume) {
    constexpr float at_full = 1.25f;
    const float share = static_cast<float>(volume) / Volumes::full;
    return at_full * share * share;
}

}  // namespace

void Mixer::set(const MixerControls& faders) {
    const std::scoped_lock lock(mutex_);
    faders_ = faders;
}

void Mixer::load(SpeechId take, std::vector<float> samples) {
    const std::scoped_lock lock(mutex_);
    voice_.swap(samples);
    take_ = take;
    spoken_ = 0;
    pan_.level = faders_.pan;
}

void Mixer::seat(MusicPlayer band) {
    const std::scoped_lock lock(mutex_);
    band_ = std::move(band);
}

float Mixer::next_of_voice() {
    const bool is_live = faders_.on_air == take_ && !faders_.held && spoken_ < voice_.size();
    const float wanted = is_live ? gain_of(faders_.volumes.voice) : 0;
    ducking_.towards(std::min(1.0f, 2 * wanted), wanted > 0 ? brisk : slow);
    if (ducking_.level < silent && wanted == 0) ducking_.level = 0;
    if ((!is_live && voice_level_.level < silent) || spoken_ >= voice_.size()) return 0;
    return voice_[spoken_++] * voice_level_.towards(wanted, quick);
}

void Mixer::mix_block(std::span<std::int16_t> samples) {
    const std::size_t count = samples.size() / 2;
    const float music_gain = faders_.intensity ? gain_of(faders_.volumes.music) : 0;
    const bool has_music = band_ && (music_gain > 0 || music_level_.level > silent);
    std::array<StereoSample, block> music{};
    if (has_music) band_->play(std::span(music).first(count), faders_.intensity.value_or(0));

    const float effects_gain = gain_of(faders_.volumes.effects) * channel_count / full_scale;
    const StereoSample pan = panned(pan_.towards(faders_.pan, brisk * static_cast<float>(count)));
    for (std::size_t i = 0; i < count; ++i) {
        const StereoSample effects{static_cast<float>(samples[2 * i]),
                                   static_cast<float>(samples[2 * i + 1])};
        StereoSample sum = pan * next_of_voice();
        sum += effects * (effects_gain * (1 - effects_duck * ducking_.level));
        if (has_music)
            sum += music.at(i) *
                   (music_level_.towards(music_gain, brisk) * (1 - music_duck * ducking_.level));
        sum = limiter_.process(sum) * full_scale;
        samples[2 * i] = static_cast<std::int16_t>(sum.left);
        samples[2 * i + 1] = static_cast<std::int16_t>(sum.right);
    }
}

void Mixer::mix(std::span<std::int16_t> samples) {
    const std::scoped_lock lock(mutex_);
    for (std::size_t at = 0; at < samples.size(); at += 2 * block)
        mix_block(samples.subspan(at, std::min(2 * block, samples.size() - at)));
}

}  // namespace toroids

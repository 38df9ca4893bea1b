#include "client/audio/sound_synth.hpp"

#include "client/audio/mixing_math.hpp"

namespace toroids {
namespace {

constexpr float seconds_per_sample = 1.0f / sample_rate;
constexpr float vibrato_depth = 0.07f;

// Rounds off a waveform's jump over one sample either side (PolyBLEP), so high notes do not alias.
float poly_blep(float phase, float step) {
    if (phase < step) return -(1 - phase / step) * (1 - phase / step);
    if (phase > 1 - step) return (1 - (1 - phase) / step) * (1 - (1 - phase) / step);
    return 0;
}

float saw(float phase, float step) { return 2 * phase - 1 - poly_blep(phase, step); }

float wave_at(Waveform wave, float phase, float step, float noise) {
    switch (wave) {
        case Waveform::Sine: return std::sin(phase * ai::full_turn.radians);
        case Waveform::Triangle: return 4 * std::abs(phase - 0.5f) - 1;
        case Waveform::Square:
            return saw(phase < 0.5f ? phase + 0.5f : phase - 0.5f, step) - saw(phase, step);
        case Waveform::Saw: return saw(phase, step);
        case Waveform::Noise: return noise;
    }
    return 0;
}

void add_oscillator(const Oscillator& oscillator, float transpose, Random& random,
                    std::vector<float>& samples) {
    const std::size_t first = to_samples(oscillator.start);
    const std::size_t count = to_samples(oscillator.length);
    samples.resize(std::max(samples.size(), first + count));
    // Pitch and cutoff glide by a constant ratio each sample, which the ear hears as even.
    const auto ratio = [&](Vec2 ends) {
        return std::pow(static_cast<double>(ends.y / ends.x), 1 / static_cast<double>(count));
    };
    const double pitch_ratio = ratio(oscillator.pitch);
    const double cutoff_ratio = ratio(oscillator.cutoff);
    double pitch = oscillator.pitch.x * transpose;
    double cutoff = oscillator.cutoff.x * transpose;
    const float attack = std::min(oscillator.attack, 0.9f * oscillator.length);
    float phase = 0;
    float noise = 0;
    Vec2 filter;  // two one-pole stages
    for (std::size_t i = 0; i < count; ++i, pitch *= pitch_ratio, cutoff *= cutoff_ratio) {
        const float time = static_cast<float>(i) * seconds_per_sample;
        const float vibrato_offset =
            oscillator.vibrato > 0
                ? vibrato_depth * std::sin(time * oscillator.vibrato * ai::full_turn.radians)
                : 0;
        const float step =
            std::min(0.45f, static_cast<float>(pitch) * (1 + vibrato_offset) * seconds_per_sample);
        phase += step;
        if (phase >= 1) {
            phase -= 1;
            noise = random.between(-1, 1);  // held for a cycle, so noise has a pitch too
        }
        const float filter_coefficient =
            std::min(1.0f, static_cast<float>(cutoff) * ai::full_turn.radians * seconds_per_sample);
        filter.x += filter_coefficient * (wave_at(oscillator.wave, phase, step, noise) - filter.x);
        filter.y += filter_coefficient * (filter.x - filter.y);
        const float decay = 1 - (time - attack) / (oscillator.length - attack);
        samples[first + i] +=
            filter.y * oscillator.level * (time < attack ? time / attack : decay * decay * decay);
    }
}

}  // namespace

std::vector<float> synthesise(const SoundDef& sound, float semitones) {
    std::vector<float> samples;
    Random random{1};
    for (const Oscillator& oscillator : sound.voices)
        add_oscillator(oscillator, std::exp2(semitones / 12), random, samples);
    float loudest = 1e-6f;
    for (const float sample : samples) loudest = std::max(loudest, std::abs(sample));
    for (float& sample : samples) sample *= sound.volume / loudest;
    return samples;
}

std::vector<std::int16_t> to_int16(std::span<const float> samples) {
    std::vector<std::int16_t> packed(samples.size());
    std::ranges::transform(samples, packed.begin(), [](float sample) {
        return static_cast<std::int16_t>(std::lrint(std::clamp(sample, -1.0f, 1.0f) * full_scale));
    });
    return packed;
}

}  // namespace toroids

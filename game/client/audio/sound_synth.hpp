// Synthesises the samples of a SoundDef, and converts samples to another size or rate.
#pragma once

#include <cmath>
#include <cstdint>
#include <span>
#include <vector>

#include "content/media/sound_defs.hpp"

namespace toroids {

inline constexpr int sample_rate = 44100;

inline std::size_t to_samples(float seconds) {
    return static_cast<std::size_t>(seconds * sample_rate);
}

/// Returns mono samples that peak at the sound's volume, transposed up by `semitones`.
std::vector<float> synthesise(const SoundDef& sound, float semitones);

/// Stored samples are the largest thing in the game's memory, and 16 bits halves their size.
std::vector<std::int16_t> to_int16(std::span<const float> samples);

/// Converts samples that are to be played at `rate` a second into samples at `sample_rate`.
template <class Sample>
std::vector<Sample> resampled(const std::vector<Sample>& samples, float rate) {
    const double step = static_cast<double>(rate) / sample_rate;
    const double span = samples.empty() ? 0 : static_cast<double>(samples.size() - 1);
    std::vector<Sample> out(static_cast<std::size_t>(span / step));
    for (std::size_t i = 0; i < out.size(); ++i) {
        const double at = step * static_cast<double>(i);
        const auto before = static_cast<std::size_t>(at);
        out[i] = static_cast<Sample>(
            std::lerp(samples[before], samples[before + 1], at - static_cast<double>(before)));
    }
    return out;
}

}  // namespace toroids

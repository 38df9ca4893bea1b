// Synthesises the samples of a SoundDef.
#pragma once

#include <vector>

#include "content/media/sound_defs.hpp"

namespace toroids {

inline constexpr int sample_rate = 44100;

inline std::size_t to_samples(float seconds) {
    return static_cast<std::size_t>(seconds * sample_rate);
}

/// Returns mono samples that peak at the sound's volume, transposed up by `semitones`.
std::vector<float> synthesise(const SoundDef& sound, float semitones);

}  // namespace toroids

// Panning, limiting and channel allocation, which keep many simultaneous sounds free of distortion.
// The device itself is in audio_device.hpp.
//
// SDL_mixer clips as it adds channels together. So each sound is stored at 1/16 of its level, and
// sixteen channels cannot overflow. The Mixer then restores the level, as far as headroom allows.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <optional>
#include <span>
#include <tuple>

namespace toroids {

inline constexpr int channel_count = 16;

inline constexpr float full_scale = 32767;

struct StereoSample {
    float left = 0;
    float right = 0;

    StereoSample operator*(float gain) const { return {left * gain, right * gain}; }
    void operator+=(StereoSample other) { *this = {left + other.left, right + other.right}; }
};

/// Constant-power panning: the gain of each side, for a `pan` from -1 (left) to 1 (right).
inline StereoSample pan_gains(float pan) {
    constexpr float max_pan = 0.8f;  // hard left or right is tiring on headphones
    return {std::sqrt((1 - max_pan * pan) / 2), std::sqrt((1 + max_pan * pan) / 2)};
}

/// A peak limiter. The gain drops at once for a peak, and recovers slowly.
class Limiter {
public:
    static constexpr float ceiling = 0.9f;

    StereoSample process(StereoSample sample) {
        const float peak = std::max({std::abs(sample.left), std::abs(sample.right), ceiling});
        gain_ = std::min(gain_ + (1 - gain_) * release, ceiling / peak);
        return sample * gain_;
    }

private:
    static constexpr float release = 1.5e-4f;  // about 150 ms
    float gain_ = 1;
};

struct MixerChannel {
    bool busy = false;
    int priority = 0;
    std::uint64_t start_order = 0;  ///< higher for a sound that started later
};

/// Returns a free channel, or else the oldest of the lowest-priority channels. Returns nothing if
/// every channel is playing a sound of higher priority than `priority`.
inline std::optional<std::size_t> choose_channel(std::span<const MixerChannel> channels,
                                                 int priority) {
    const auto weakest = std::ranges::min_element(channels, {}, [](const MixerChannel& c) {
        return std::tuple(c.busy, c.priority, c.start_order);
    });
    if (weakest->busy && weakest->priority > priority) return std::nullopt;
    return static_cast<std::size_t>(weakest - channels.begin());
}

}  // namespace toroids

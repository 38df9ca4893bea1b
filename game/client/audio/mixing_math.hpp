// How many sounds at once stay clean. These are the decisions; audio_device.hpp has the device.
//
// SDL_mixer clips as it adds channels together. So each sound is stored at 1/16 of its level, and
// sixteen cannot overflow. The desk then makes the level up again, as far as there is room.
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

/// The level on each side, for the same power at any `pan` from -1 to 1.
inline StereoSample panned(float pan) {
    constexpr float widest = 0.8f;  // hard left or right is tiring on headphones
    return {std::sqrt((1 - widest * pan) / 2), std::sqrt((1 + widest * pan) / 2)};
}

/// Turns down at once for a peak, and comes back up slowly.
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
    std::uint64_t order = 0;  ///< in which it was started
};

/// A free channel; or else the oldest of the least important, unless all outrank the new sound.
inline std::optional<std::size_t> choose_channel(std::span<const MixerChannel> channels,
                                                 int priority) {
    const auto weakest = std::ranges::min_element(channels, {}, [](const MixerChannel& c) {
        return std::tuple(c.busy, c.priority, c.order);
    });
    if (weakest->busy && weakest->priority > priority) return std::nullopt;
    return static_cast<std::size_t>(weakest - channels.begin());
}

}  // namespace toroids

// How many sounds at once stay clean. These are the decisions; speaker.hpp has the device.
//
// SDL_mixer clips as it adds channels together. So each sound is stored at 1/16 of its level, and
// sixteen cannot overflow. The limiter then makes the level up again, as far as there is room.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <optional>
#include <span>
#include <tuple>

namespace toroids {

inline constexpr int channel_count = 16;

class Limiter {
public:
    /// Interleaved stereo, in place.
    void process(std::span<std::int16_t> samples) {
        for (std::size_t i = 0; i + 1 < samples.size(); i += 2) {
            const float peak =
                static_cast<float>(std::max({std::abs(samples[i]), std::abs(samples[i + 1]), 1}));
            gain_ = std::min(gain_ + (full_gain - gain_) * release, ceiling / peak);
            for (std::int16_t& sample : samples.subspan(i, 2))
                sample = static_cast<std::int16_t>(static_cast<float>(sample) * gain_);
        }
    }

private:
    static constexpr float full_gain = 0.8f * channel_count;
    static constexpr float ceiling = 0.9f * 32767;
    static constexpr float release = 1.5e-4f;  // about 150 ms

    float gain_ = full_gain;
};

struct Channel {
    bool busy = false;
    int priority = 0;
    std::uint64_t order = 0;  ///< in which it was started
};

/// A free channel; or else the oldest of the least important, unless all outrank the new sound.
inline std::optional<std::size_t> choose_channel(std::span<const Channel> channels, int priority) {
    const auto weakest = std::ranges::min_element(
        channels, {}, [](const Channel& c) { return std::tuple(c.busy, c.priority, c.order); });
    if (weakest->busy && weakest->priority > priority) return std::nullopt;
    return static_cast<std::size_t>(weakest - channels.begin());
}

}  // namespace toroids

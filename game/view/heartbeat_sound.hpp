// Two alternating notes that speed up as the wave's threats are destroyed.
#pragma once

#include <optional>

#include "view/frame.hpp"

namespace toroids {

class HeartbeatSound {
public:
    /// Call this once per tick, with the frame's tension. Returns a note when one is due.
    std::optional<SoundCue> tick(std::optional<float> tension) {
        constexpr float calm_seconds = 0.95f;
        constexpr float frantic_seconds = 0.26f;
        if (!tension) return std::nullopt;
        phase_ += tick_seconds / std::lerp(calm_seconds, frantic_seconds, *tension);
        if (phase_ < 1) return std::nullopt;
        phase_ -= 1;
        high_ = !high_;
        return SoundCue{high_ ? SoundId::BeatHigh : SoundId::BeatLow};
    }

private:
    float phase_ = 0;
    bool high_ = false;
};

}  // namespace toroids

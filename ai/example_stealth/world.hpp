// What all the agents share: the level, the clock and the record of what happens.
#pragma once

#include <cstdint>
#include <optional>
#include <toroids/ai/core/ticks.hpp>
#include <toroids/ai/senses/hearing.hpp>

#include "level.hpp"
#include "recorder.hpp"

namespace stealth {

inline constexpr std::int32_t ticks_per_second = 60;
inline constexpr float seconds_per_tick = 1.0f / ticks_per_second;

constexpr ai::Ticks seconds(std::int32_t count) { return {count * ticks_per_second}; }

struct World {
    Level level;
    ai::Ticks now;
    std::optional<ai::Noise> noise;  ///< What the thief has let be heard on this tick.
    Recorder recorder;
};

}  // namespace stealth

// Staggered thinking: each agent senses and decides once a period, on a tick picked by its number,
// so that the work is spread evenly and a group does not turn its heads as one.
#pragma once

#include <cstdint>

#include "toroids/ai/core/ticks.hpp"

namespace toroids::ai {

/// `period` is positive.
constexpr bool is_turn(Ticks now, Ticks period, std::uint32_t agent) {
    return (static_cast<std::uint32_t>(now.count) + agent) %
               static_cast<std::uint32_t>(period.count) ==
           0;
}

}  // namespace toroids::ai

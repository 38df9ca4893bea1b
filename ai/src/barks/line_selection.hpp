// Selects the bark and line for a query. channel.cpp decides when to speak; this decides what to
// say.
#pragma once

#include <algorithm>
#include <cstdint>
#include <limits>

#include "toroids/ai/barks/channel.hpp"

namespace toroids::ai {

/// Returns `from` plus a count of ticks, saturating, so that the largest Ticks can mean "for ever".
inline Ticks saturating_add(Ticks from, std::int64_t ticks) {
    using Limits = std::numeric_limits<std::int32_t>;
    return {static_cast<std::int32_t>(
        std::clamp<std::int64_t>(from.count + ticks, Limits::min(), Limits::max()))};
}

inline bool is_speaker_alive(const Studio& studio, std::uint32_t speaker) {
    return !studio.is_alive || studio.is_alive(speaker);
}

template <class Key>
bool said_within(const std::map<Key, Ticks>& said, Key key, Ticks span, Ticks now) {
    const auto found = said.find(key);
    return found != said.end() && now - found->second < span;
}

/// Fills in the utterance's text, bark and reply, and updates the channel's memory. On failure,
/// returns the reason, and changes nothing but the draws for jokes.
std::optional<Suppression::Why> select_line(Channel& channel, const Studio& studio, Query query,
                                            Utterance& utterance);

}  // namespace toroids::ai

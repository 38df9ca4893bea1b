// Selects the bark and line for a query. channel.cpp decides when to speak; this decides what to
// say.
#pragma once

#include "toroids/ai/barks/channel.hpp"

namespace toroids::ai {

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

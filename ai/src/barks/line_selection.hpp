// From a query to a line: the half of a channel's work that is about words, and not about time.
#pragma once

#include "toroids/ai/barks/channel.hpp"

namespace toroids::ai {

template <class Key>
bool said_within(const std::map<Key, Ticks>& said, Key key, Ticks span, Ticks now) {
    const auto found = said.find(key);
    return found != said.end() && now - found->second < span;
}

/// Fills in the utterance's text, bark and reply, and writes to the channel's memory. Or else says
/// why not, and changes nothing.
std::optional<Suppression::SuppressReason> cast(Channel& channel, const Studio& studio, Query query,
                                                Utterance& utterance);

}  // namespace toroids::ai

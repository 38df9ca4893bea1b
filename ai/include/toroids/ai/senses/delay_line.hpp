// Reaction time: what the senses put in comes out later, in order. A plain value of fixed size.
#pragma once

#include <cstddef>
#include <optional>
#include <utility>

#include "toroids/ai/core/bounded_vector.hpp"
#include "toroids/ai/core/ticks.hpp"

namespace toroids::ai {

template <class T, std::size_t Capacity>
struct DelayLine {
    BoundedVector<std::pair<Ticks, T>, Capacity> waiting;

    /// A full line drops the new item: the agent samples less often, and is never early.
    void push(const T& item, Ticks due) {
        if (!waiting.full()) waiting.push_back({due, item});
    }

    /// The oldest item, if its time has come.
    std::optional<T> pop(Ticks now) {
        if (waiting.empty() || waiting[0].first > now) return std::nullopt;
        std::optional<T> item = waiting[0].second;
        for (std::size_t i = 1; i < waiting.size(); ++i) waiting[i - 1] = waiting[i];
        waiting.pop_back();
        return item;
    }
};

}  // namespace toroids::ai

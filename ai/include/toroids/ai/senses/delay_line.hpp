// Reaction delay: a queue that releases percepts in order, each at its due time. It is a ring
// buffer that grows only to the most items that have waited at once, so it stays small for an agent
// with quick reactions and a large percept.
#pragma once

#include <algorithm>
#include <cstddef>
#include <utility>
#include <vector>

#include "toroids/ai/core/ticks.hpp"
#include "toroids/ai/detail/prefetch.hpp"

namespace toroids::ai {

template <class T, std::size_t Capacity>
class DelayLine {
    static_assert(Capacity > 0, "a delay line must hold at least one item");

public:
    /// A full line drops the new item: the agent samples less often, and is never early.
    void push(const T& item, Ticks due) {
        if (size_ == Capacity) return;
        if (size_ == ring_.size()) {
            std::rotate(ring_.begin(), ring_.begin() + static_cast<std::ptrdiff_t>(oldest_),
                        ring_.end());
            oldest_ = 0;
            ring_.reserve(std::max(size_ + 1, initial_capacity));
            ring_.emplace_back();
        }
        if (size_ == 0) next_due_ = due;
        auto& entry = ring_[ring_index(size_++)];
        entry.first = due;
        entry.second = item;
    }

    /// Removes and returns the oldest item if it is due, or returns null. The pointer is valid
    /// until the next push.
    const T* pop(Ticks now) {
        if (size_ == 0 || next_due_ > now) return nullptr;
        const T* item = &ring_[oldest_].second;
        oldest_ = ring_index(1);
        if (--size_ > 0) next_due_ = ring_[oldest_].first;
        return item;
    }

    /// Prefetches the first `bytes` of the next item to be popped.
    void prefetch(std::size_t bytes) const {
        if (size_ > 0) detail::prefetch(&ring_[oldest_], bytes);
    }

    std::size_t size() const { return size_; }
    /// The due time and value of the i-th waiting item, oldest first.
    const std::pair<Ticks, T>& operator[](std::size_t i) const { return ring_[ring_index(i)]; }

private:
    // Small items get room for many at once, so that a short line never allocates again.
    static constexpr std::size_t initial_capacity = sizeof(T) > 256
                                                        ? 2
                                                        : std::min<std::size_t>(Capacity, 256);

    std::size_t ring_index(std::size_t i) const {
        return oldest_ + i < ring_.size() ? oldest_ + i : oldest_ + i - ring_.size();
    }

    std::vector<std::pair<Ticks, T>> ring_;
    std::size_t oldest_ = 0;
    std::size_t size_ = 0;
    // A copy of the oldest item's due time, so that polling does not touch the ring.
    Ticks next_due_;
};

}  // namespace toroids::ai

// Keeping things in order without the heap traffic of the standard library's trees and its
// stable_sort. All of it costs in proportion to the length for each insertion, which for a few
// hundred small elements is less than a tree's node.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <functional>
#include <optional>
#include <utility>
#include <vector>

#include "toroids/ai/core/bounded_vector.hpp"

namespace toroids::ai {

/// By `key(item)`; equals keep their order.
template <class List, class Key>
void insertion_sort(List& list, Key key) {
    for (auto next = list.begin(); next != list.end(); ++next) {
        const auto place =
            std::ranges::upper_bound(list.begin(), next, std::invoke(key, *next), {}, key);
        std::rotate(place, next, next + 1);
    }
}

/// The `Most` lowest ranked of the indices that are offered. A tie goes to the lower index, so the
/// order in which they are offered does not matter.
template <std::size_t Most>
class Shortlist {
public:
    Shortlist() { keys_.fill(none); }

    /// Where it belongs cannot be predicted, so it is passed down the whole list with no branch.
    void offer(float rank, std::uint32_t index, bool is_wanted = true) {
        // These bits count up as the rank does.
        const auto bits = std::bit_cast<std::uint32_t>(rank + 0.0f);
        const std::uint32_t order = bits ^ ((0U - (bits >> 31U)) | 1U << 31U);
        std::uint64_t key = (std::uint64_t{order} << 32U | index) | (std::uint64_t{is_wanted} - 1);
#pragma GCC unroll 16
        for (std::uint64_t& kept : keys_) {
            const std::uint64_t lower = key < kept ? key : kept;
            key ^= kept ^ lower;
            kept = lower;
        }
    }

    /// Lowest first.
    BoundedVector<std::uint32_t, Most> indices() const {
        BoundedVector<std::uint32_t, Most> indices;
        for (const std::uint64_t key : keys_) {
            if (key == none) break;
            indices.push_back(static_cast<std::uint32_t>(key));
        }
        return indices;
    }
    std::optional<std::uint32_t> best() const {
        return keys_[0] == none ? std::nullopt
                                : std::optional(static_cast<std::uint32_t>(keys_[0]));
    }

private:
    static constexpr std::uint64_t none = ~std::uint64_t{0};

    std::array<std::uint64_t, Most> keys_{};  // the rank, and then the index
};

/// So that a small one allocates once, and not at each doubling.
inline constexpr std::size_t least_sorted_room = 16;

/// A set in one sorted block. Inserting or erasing invalidates iterators.
template <class T>
class SortedSet {
public:
    // Both return whether anything changed.
    bool insert(const T& item) {
        const auto place = lower_bound(item);
        if (place != end() && *place == item) return false;
        const auto index = place - begin();
        items_.reserve(least_sorted_room);
        items_.insert(begin() + index, item);
        return true;
    }
    bool erase(const T& item) {
        const auto place = lower_bound(item);
        if (place == end() || *place != item) return false;
        items_.erase(place);
        return true;
    }

    bool contains(const T& item) const { return std::binary_search(begin(), end(), item); }
    auto lower_bound(const T& item) const { return std::lower_bound(begin(), end(), item); }
    auto begin() const { return items_.begin(); }
    auto end() const { return items_.end(); }
    std::size_t size() const { return items_.size(); }
    bool empty() const { return items_.empty(); }
    const T& operator[](std::size_t i) const { return items_[i]; }

private:
    std::vector<T> items_;
};

/// A map, likewise.
template <class Key, class Value>
class SortedMap {
public:
    using Entry = std::pair<Key, Value>;
    using Iterator = typename std::vector<Entry>::iterator;

    /// The key's entry, and whether it is new.
    std::pair<Iterator, bool> try_emplace(const Key& key) {
        const auto place = lower_bound(key);
        if (place != end() && place->first == key) return {place, false};
        const auto index = place - begin();
        entries_.reserve(least_sorted_room);
        return {entries_.insert(begin() + index, {key, Value{}}), true};
    }
    void erase(Iterator entry) { entries_.erase(entry); }
    void clear() { entries_.clear(); }

    Iterator lower_bound(const Key& key) {
        return std::ranges::lower_bound(entries_, key, {}, &Entry::first);
    }
    auto begin() { return entries_.begin(); }
    auto end() { return entries_.end(); }
    auto begin() const { return entries_.begin(); }
    auto end() const { return entries_.end(); }
    std::size_t size() const { return entries_.size(); }
    bool empty() const { return entries_.empty(); }

private:
    std::vector<Entry> entries_;
};

}  // namespace toroids::ai

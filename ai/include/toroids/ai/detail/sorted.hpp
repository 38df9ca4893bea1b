// A flat set and a flat map: sorted vectors, which avoid the per-node allocations of std::set and
// std::map. Insertion is linear, but for a few hundred small elements it costs less than a tree
// node.
#pragma once

#include <algorithm>
#include <utility>
#include <vector>

namespace toroids::ai::detail {

/// The initial capacity, so that a small container allocates once and not at each doubling.
inline constexpr std::size_t min_sorted_capacity = 16;

/// A set stored as a sorted vector. Inserting or erasing invalidates iterators.
template <class T>
class SortedSet {
public:
    // insert() and erase() return whether the set changed.
    bool insert(const T& item) {
        const auto position = lower_bound(item);
        if (position != end() && *position == item) return false;
        const auto index = position - begin();
        items_.reserve(min_sorted_capacity);
        items_.insert(begin() + index, item);
        return true;
    }
    bool erase(const T& item) {
        const auto position = lower_bound(item);
        if (position == end() || *position != item) return false;
        items_.erase(position);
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

/// A map stored as a sorted vector. Inserting or erasing invalidates iterators.
template <class Key, class Value>
class SortedMap {
public:
    using KeyValue = std::pair<Key, Value>;
    using Iterator = typename std::vector<KeyValue>::iterator;

    /// Returns the key's entry, and whether it was just inserted.
    std::pair<Iterator, bool> try_emplace(const Key& key) {
        const auto position = lower_bound(key);
        if (position != end() && position->first == key) return {position, false};
        const auto index = position - begin();
        entries_.reserve(min_sorted_capacity);
        return {entries_.insert(begin() + index, {key, Value{}}), true};
    }
    void erase(Iterator entry) { entries_.erase(entry); }
    void clear() { entries_.clear(); }

    Iterator lower_bound(const Key& key) {
        return std::ranges::lower_bound(entries_, key, {}, &KeyValue::first);
    }
    auto begin() { return entries_.begin(); }
    auto end() { return entries_.end(); }
    auto begin() const { return entries_.begin(); }
    auto end() const { return entries_.end(); }
    std::size_t size() const { return entries_.size(); }
    bool empty() const { return entries_.empty(); }

private:
    std::vector<KeyValue> entries_;
};

}  // namespace toroids::ai::detail

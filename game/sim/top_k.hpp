// Sorting and top-k selection for short lists. Only keep_lowest() allocates, and only when its list
// is over the limit.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <functional>
#include <optional>
#include <vector>

#include "content/units.hpp"

namespace toroids {

/// A stable sort by `key(item)`.
template <class List, class Key>
void insertion_sort(List& list, Key key) {
    for (auto next = list.begin(); next != list.end(); ++next) {
        const auto place =
            std::ranges::upper_bound(list.begin(), next, std::invoke(key, *next), {}, key);
        std::rotate(place, next, next + 1);
    }
}

/// Keeps the `max_count` indices with the lowest `rank(index)`, lowest first if any are dropped. A
/// tie goes to the lower index.
template <class Indices, class Rank>
void keep_lowest(Indices& indices, std::size_t max_count, Rank rank) {
    if (indices.size() <= max_count) return;
    std::vector<std::pair<float, std::uint32_t>> ranked;
    ranked.reserve(indices.size());
    for (const std::uint32_t index : indices) ranked.emplace_back(rank(index), index);
    std::ranges::partial_sort(ranked, ranked.begin() + static_cast<std::ptrdiff_t>(max_count));
    indices.clear();
    for (std::size_t i = 0; i < max_count; ++i) indices.push_back(ranked[i].second);
}

/// Keeps the `Capacity` lowest-ranked indices of those inserted. A tie goes to the lower index, so
/// the order of insertion does not matter.
template <std::size_t Capacity>
class TopK {
public:
    TopK() { keys_.fill(none); }

    /// The insertion point is unpredictable, so the key passes down the whole list without
    /// branching.
    void insert(float rank, std::uint32_t index, bool is_wanted = true) {
        // Map the float to an unsigned integer that sorts in the same order.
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

    /// Returns the indices, lowest rank first.
    BoundedVector<std::uint32_t, Capacity> indices() const {
        BoundedVector<std::uint32_t, Capacity> indices;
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

    // The rank in the high half, the index in the low.
    std::array<std::uint64_t, Capacity> keys_{};
};

}  // namespace toroids

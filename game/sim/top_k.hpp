// Putting a few things in order. Only keep_lowest() allocates, and only in a crowd.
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

/// By `key(item)`; equals keep their order.
template <class List, class Key>
void insertion_sort(List& list, Key key) {
    for (auto next = list.begin(); next != list.end(); ++next) {
        const auto place =
            std::ranges::upper_bound(list.begin(), next, std::invoke(key, *next), {}, key);
        std::rotate(place, next, next + 1);
    }
}

/// Cuts a list of indices down to the `most` for which `rank(index)` is lowest, in no order. A tie
/// goes to the lower index.
template <class Indices, class Rank>
void keep_lowest(Indices& indices, std::size_t most, Rank rank) {
    if (indices.size() <= most) return;
    std::vector<std::pair<float, std::uint32_t>> ranked;
    ranked.reserve(indices.size());
    for (const std::uint32_t index : indices) ranked.emplace_back(rank(index), index);
    std::ranges::nth_element(ranked, ranked.begin() + static_cast<std::ptrdiff_t>(most));
    indices.clear();
    for (std::size_t i = 0; i < most; ++i) indices.push_back(ranked[i].second);
}

/// The `Most` lowest ranked of the indices that are offered. A tie goes to the lower index, so the
/// order in which they are offered does not matter.
template <std::size_t Most>
class TopK {
public:
    TopK() { keys_.fill(none); }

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

}  // namespace toroids

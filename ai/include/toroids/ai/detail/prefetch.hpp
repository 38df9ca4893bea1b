// Cache prefetching for data that will be needed shortly. With thousands of agents, each agent's
// state has left the cache by the time of its next update.
#pragma once

#include <cstddef>

namespace toroids::ai::detail {

inline void prefetch(const void* first, std::size_t bytes) {
    constexpr std::size_t cache_line = 64;
    for (std::size_t offset = 0; offset < bytes; offset += cache_line)
        __builtin_prefetch(static_cast<const std::byte*>(first) + offset);
}

}  // namespace toroids::ai::detail

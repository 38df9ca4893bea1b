// Asks the processor to start fetching something that will be wanted shortly. With thousands of
// agents, each one's state has left the cache by the time that its turn comes round.
#pragma once

#include <cstddef>

namespace toroids::ai::detail {

inline void prefetch(const void* first, std::size_t bytes) {
    constexpr std::size_t cache_line = 64;
    for (std::size_t offset = 0; offset < bytes; offset += cache_line)
        __builtin_prefetch(static_cast<const std::byte*>(first) + offset);
}

}  // namespace toroids::ai::detail

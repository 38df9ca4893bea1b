// A shuffle that gives the same order with every standard library, as std::shuffle does not.
#pragma once

#include <vector>

#include "content/units.hpp"

namespace toroids {

template <class T>
std::vector<T> shuffled(std::vector<T> items, Random& random) {
    for (std::size_t count = items.size(); count > 1; --count)
        std::swap(items[count - 1], items[random.below(count)]);
    return items;
}

}  // namespace toroids

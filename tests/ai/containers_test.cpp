// Tests of the containers that avoid heap allocation, each against its standard equivalent.
#include <map>
#include <set>
#include <string>

#include "support/catch.hpp"
#include "toroids/ai/core/random.hpp"
#include "toroids/ai/core/small_vector.hpp"
#include "toroids/ai/detail/sorted.hpp"

using namespace toroids::ai;

TEST_CASE("a SmallVector behaves like std::vector, both inline and on the heap") {
    Random random{1};
    SmallVector<std::string, 4> small;
    std::vector<std::string> plain;
    for (int i = 0; i < 2000; ++i) {
        const std::string item(random.below(40), 'x');
        const auto is_longer = [&](const std::string& other) { return other.size() > item.size(); };
        switch (random.below(8)) {
            case 0:
                small.erase_if(is_longer);
                std::erase_if(plain, is_longer);
                break;
            case 1: small = SmallVector<std::string, 4>(small); break;
            case 2: {
                SmallVector<std::string, 4> other{"in", "the", "way"};
                other = small;
                small = std::move(other);
                break;
            }
            default:
                // Sometimes push one of the vector's own elements, which growing would move.
                small.push_back(plain.empty() || i % 2 == 0 ? item : small.front());
                plain.push_back(plain.empty() || i % 2 == 0 ? item : plain.front());
        }
        REQUIRE(std::ranges::equal(small, plain));
    }
}

TEST_CASE("SortedSet and SortedMap behave like std::set and std::map") {
    Random random{2};
    detail::SortedSet<std::size_t> set;
    detail::SortedMap<std::size_t, int> map;
    std::set<std::size_t> plain_set;
    std::map<std::size_t, int> plain_map;
    for (int i = 0; i < 2000; ++i) {
        const std::size_t key = random.below(50);
        if (random.chance(0.6f)) {
            REQUIRE(set.insert(key) == plain_set.insert(key).second);
            REQUIRE(++map.try_emplace(key).first->second == ++plain_map[key]);
        } else {
            REQUIRE(set.erase(key) == (plain_set.erase(key) == 1));
            if (plain_map.erase(key) == 1) map.erase(map.lower_bound(key));
        }
        REQUIRE(std::ranges::equal(set, plain_set));
        REQUIRE(map.size() == plain_map.size());
    }
}

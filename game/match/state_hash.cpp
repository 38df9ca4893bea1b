#include "match/state_hash.hpp"

#include "brains/state_hasher.hpp"

namespace toroids {

template <>
struct CustomHash<ai::Bindings> {
    static void add(StateHasher& hasher, const ai::Bindings& bindings) {
        hasher.add(bindings.size());
        for (std::size_t i = 0; i < bindings.size(); ++i) hasher.add(bindings[i]);
    }
};

// The rest of a working memory is derived from these three parts.
template <>
struct CustomHash<ai::WorkingMemory> {
    static void add(StateHasher& hasher, const ai::WorkingMemory& memory) {
        hasher.add(memory.facts(), memory.matches(), memory.overflow());
    }
};

// A constructor hides these fields from Boost.PFR. The binding stops compiling if one is added.
template <>
struct CustomHash<ai::RuleRun> {
    static void add(StateHasher& hasher, const ai::RuleRun& run) {
        const auto& [memory, firings, last_fired, stopped] = run;
        hasher.add(memory, firings, last_fired, stopped);
    }
};

// The planner and the tick scratch are not hashed, because no result depends on their contents.
template <>
struct CustomHash<ai::Planner> {
    static void add(StateHasher& /*hasher*/, const ai::Planner& /*planner*/) {}
};

template <>
struct CustomHash<LazyTickScratch> {
    static void add(StateHasher& /*hasher*/, const LazyTickScratch& /*scratch*/) {}
};

std::uint64_t hash_of(const Match& match) {
    StateHasher hasher(match.world.origin);
    hasher.add(match);
    return hasher.digest();
}

}  // namespace toroids

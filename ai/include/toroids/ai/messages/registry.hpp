// A generational handle table (slot map). An Address is a handle: a slot's index and generation.
// Slots are reused, but each reuse increments the generation, so a stale address finds nothing, and
// never the slot's new value. Every operation is O(1).
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

namespace toroids::ai {

/// A generational handle. A default-constructed Address refers to nothing.
struct Address {
    std::uint32_t index = 0;
    std::uint32_t generation = 0;

    friend constexpr bool operator==(Address, Address) = default;
};

template <class Resident>
struct HandleTable {
    struct HandleSlot {
        std::uint32_t generation = 0;
        std::optional<Resident> resident;
    };
    std::vector<HandleSlot> places;
    std::vector<std::uint32_t> vacant;

    Address add(const Resident& resident) {
        if (vacant.empty()) {
            vacant.push_back(static_cast<std::uint32_t>(places.size()));
            places.emplace_back();
        }
        const std::uint32_t index = vacant.back();
        vacant.pop_back();
        places[index] = {places[index].generation + 1, resident};
        return {index, places[index].generation};
    }

    /// Does nothing for a stale address.
    void remove(Address address) {
        if (!find(address)) return;
        places[address.index].resident.reset();
        vacant.push_back(address.index);
    }

    std::optional<Resident> find(Address address) const {
        const bool current =
            address.index < places.size() && places[address.index].generation == address.generation;
        return current ? places[address.index].resident : std::nullopt;
    }
};

}  // namespace toroids::ai

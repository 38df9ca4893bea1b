// Addresses that go stale safely. An address is a place in a table and that place's generation.
// Places are reused, but each reuse is a new generation, so an old address finds nothing, and never
// finds a stranger. Every operation is O(1).
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

namespace toroids::ai {

/// A default one belongs to nobody.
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

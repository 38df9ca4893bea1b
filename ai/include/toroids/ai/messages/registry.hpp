// A generational handle table (slot map). An AgentHandle is a handle: a slot's index and
// generation. Slots are reused, but each reuse increments the generation, so a stale address finds
// nothing, and never the slot's new value. Every operation is O(1).
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

namespace toroids::ai {

/// A generational handle. A default-constructed AgentHandle refers to nothing.
struct AgentHandle {
    std::uint32_t index = 0;
    std::uint32_t generation = 0;

    friend constexpr bool operator==(AgentHandle, AgentHandle) = default;
};

template <class T>
struct HandleTable {
    struct HandleSlot {
        std::uint32_t generation = 0;
        std::optional<T> value;
    };
    std::vector<HandleSlot> slots;
    std::vector<std::uint32_t> free_slots;

    AgentHandle add(const T& value) {
        if (free_slots.empty()) {
            free_slots.push_back(static_cast<std::uint32_t>(slots.size()));
            slots.emplace_back();
        }
        const std::uint32_t index = free_slots.back();
        free_slots.pop_back();
        slots[index] = {slots[index].generation + 1, value};
        return {index, slots[index].generation};
    }

    /// Does nothing for a stale address.
    void remove(AgentHandle address) {
        if (!find(address)) return;
        slots[address.index].value.reset();
        free_slots.push_back(address.index);
    }

    std::optional<T> find(AgentHandle address) const {
        const bool current =
            address.index < slots.size() && slots[address.index].generation == address.generation;
        return current ? slots[address.index].value : std::nullopt;
    }
};

}  // namespace toroids::ai

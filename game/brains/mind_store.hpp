// Stores all the minds of a match, and iterates over them in order of ship id. A Mind takes
// kilobytes, so each stays in one slot for its lifetime, and only a small index is kept sorted.
#pragma once

#include "brains/mind.hpp"

namespace toroids {

class MindStore {
    struct MindStoreEntry {
        ShipId id{};
        std::uint32_t slot = 0;
    };

    template <class Value>
    struct MindIterator {
        using value_type = Mind;
        using difference_type = std::ptrdiff_t;

        Value* slots = nullptr;
        const MindStoreEntry* entry = nullptr;

        Value& operator*() const { return slots[entry->slot]; }
        MindIterator& operator++() {
            ++entry;
            return *this;
        }
        MindIterator operator++(int) { return {slots, entry++}; }
        bool operator==(const MindIterator&) const = default;
    };

public:
    /// The ship must not have a mind already. Invalidates pointers to the other minds.
    void add(Mind mind) {
        if (free_slots_.empty()) {
            free_slots_.push_back(static_cast<std::uint32_t>(slots_.size()));
            slots_.emplace_back();
        }
        index_.insert(std::ranges::lower_bound(index_, mind.id, {}, &MindStoreEntry::id),
                      {mind.id, free_slots_.back()});
        slots_[free_slots_.back()] = std::move(mind);
        free_slots_.pop_back();
    }
    /// The ship must have a mind.
    void remove(ShipId ship) {
        const auto entry = std::ranges::lower_bound(index_, ship, {}, &MindStoreEntry::id);
        free_slots_.push_back(entry->slot);
        index_.erase(entry);
    }

    std::size_t size() const { return index_.size(); }
    ShipId ship(std::size_t i) const { return index_[i].id; }
    Mind& at(std::size_t i) { return slots_[index_.at(i).slot]; }
    const Mind& at(std::size_t i) const { return slots_[index_.at(i).slot]; }
    MindIterator<Mind> begin() { return {slots_.data(), index_.data()}; }
    MindIterator<Mind> end() { return {slots_.data(), index_.data() + index_.size()}; }
    MindIterator<const Mind> begin() const { return {slots_.data(), index_.data()}; }
    MindIterator<const Mind> end() const { return {slots_.data(), index_.data() + index_.size()}; }

    friend const Mind* find_by_id(const MindStore& minds, ShipId ship) {
        const MindStoreEntry* entry = find_by_id(minds.index_, ship);
        return entry ? &minds.slots_[entry->slot] : nullptr;
    }
    friend Mind* find_by_id(MindStore& minds, ShipId ship) {
        const MindStoreEntry* entry = find_by_id(minds.index_, ship);
        return entry ? &minds.slots_[entry->slot] : nullptr;
    }

private:
    std::vector<MindStoreEntry> index_;
    std::vector<Mind> slots_;
    std::vector<std::uint32_t> free_slots_;
};

}  // namespace toroids

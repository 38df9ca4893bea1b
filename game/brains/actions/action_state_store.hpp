// The state that one ship's actions keep between ticks: at most one value of each state type. A
// state is created when it is first changed, so a ship pays only for the actions that it runs. It
// then lasts as long as the mind does. The store is a plain value, and the state hash covers all of
// its contents.
#pragma once

#include <any>
#include <array>
#include <cstddef>
#include <forward_list>
#include <new>
#include <type_traits>

#include "brains/state_hasher.hpp"

namespace toroids {

class ActionStateStore {
public:
    /// Returns a default State if none has been created.
    template <class State>
    const State& get() const {
        static const State initial{};
        const void* found = find(type_of<State>);
        return found ? *std::launder(static_cast<const State*>(found)) : initial;
    }

    /// Creates the state if need be. Creating others does not invalidate the reference. The first
    /// few small, trivially copyable states are stored inline; any other allocates once.
    template <class State>
    State& edit() {
        if (const void* found = find(type_of<State>))
            return *std::launder(static_cast<State*>(const_cast<void*>(found)));
        if constexpr (fits_inline<State>) {
            if (!inline_.full()) {
                inline_.push_back({&type_of<State>});
                return *new (inline_.back().bytes.data()) State{};
            }
        }
        heap_.push_front({&type_of<State>, State{}});
        return *std::any_cast<State>(&heap_.front().value);
    }

    void add_to(StateHasher& hasher) const;

private:
    static constexpr std::size_t inline_states = 4;
    static constexpr std::size_t inline_bytes = 32;

    // There is one of these for each state type, and its address identifies the type.
    struct ActionStateTypeInfo {
        void (*hash)(StateHasher&, const void*);
        const void* (*address_in)(const std::any&);
    };

    struct InlineActionState {
        const ActionStateTypeInfo* type;
        alignas(void*) std::array<std::byte, inline_bytes> bytes;
    };

    struct HeapAllocatedActionState {
        const ActionStateTypeInfo* type;
        std::any value;
    };

    template <class State>
    static constexpr bool fits_inline =
        std::is_trivially_copyable_v<State> && sizeof(State) <= inline_bytes &&
        alignof(State) <= alignof(void*);

    template <class State>
    static void hash_state(StateHasher& hasher, const void* state) {
        hasher.add(*std::launder(static_cast<const State*>(state)));
    }
    template <class State>
    static const void* address_of(const std::any& value) {
        return std::any_cast<State>(&value);
    }
    template <class State>
    static constexpr ActionStateTypeInfo type_of{&hash_state<State>, &address_of<State>};

    const void* find(const ActionStateTypeInfo& type) const;

    BoundedVector<InlineActionState, inline_states> inline_;
    std::forward_list<HeapAllocatedActionState> heap_;
};

template <>
struct CustomHash<ActionStateStore> {
    static void add(StateHasher& hasher, const ActionStateStore& store) { store.add_to(hasher); }
};

}  // namespace toroids

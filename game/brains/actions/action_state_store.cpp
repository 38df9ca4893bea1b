#include "brains/actions/action_state_store.hpp"

namespace toroids {

const void* ActionStateStore::find(const ActionStateTypeInfo& type) const {
    for (const InlineActionState& state : inline_) {
        if (state.type == &type) return state.bytes.data();
    }
    for (const HeapAllocatedActionState& state : heap_) {
        if (state.type == &type) return type.address_in(state.value);
    }
    return nullptr;
}

// The order of the states depends only on the order in which the game created them.
void ActionStateStore::add_to(StateHasher& hasher) const {
    hasher.add(inline_.size(), std::ranges::distance(heap_));
    for (const InlineActionState& state : inline_) state.type->hash(hasher, state.bytes.data());
    for (const HeapAllocatedActionState& state : heap_)
        state.type->hash(hasher, state.type->address_in(state.value));
}

}  // namespace toroids

#include "support/allocations.hpp"

#include <algorithm>
#include <cstdlib>
#include <new>

namespace {

std::size_t& allocation_counter() {
    thread_local std::size_t count = 0;
    return count;
}

}  // namespace

std::size_t toroids::test::allocation_count() { return allocation_counter(); }

// The standard library's array forms of new and delete call the operators below.
void* operator new(std::size_t size) {
    ++allocation_counter();
    if (void* memory = std::malloc(std::max<std::size_t>(size, 1))) return memory;
    throw std::bad_alloc();
}

// The nothrow form must be replaced too. A sanitizer supplies its own, and the operator delete
// below could not free that memory.
void* operator new(std::size_t size, const std::nothrow_t& /*tag*/) noexcept try {
    return operator new(size);
} catch (const std::bad_alloc&) {
    return nullptr;
}

void operator delete(void* memory) noexcept { std::free(memory); }
void operator delete(void* memory, std::size_t /*size*/) noexcept { std::free(memory); }

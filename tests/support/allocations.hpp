// Linking allocations.cpp replaces the program's operator new with one that counts.
#pragma once

#include <cstddef>

namespace toroids::test {

/// How many times this thread has called operator new.
std::size_t allocation_count();

}  // namespace toroids::test

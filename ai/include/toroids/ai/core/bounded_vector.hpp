// A fixed-capacity vector with inline storage, so that per-agent state stays a plain value that
// copies without allocating. Pushing onto a full vector is a bug: check full() first.
#pragma once

#include <array>
#include <cassert>
#include <cstddef>
#include <cstdint>
#include <initializer_list>

namespace toroids::ai {

template <class T, std::size_t Capacity>
class BoundedVector {
    static_assert(Capacity < 256);

public:
    constexpr BoundedVector() = default;
    constexpr BoundedVector(std::initializer_list<T> items) {
        for (const T& item : items) push_back(item);
    }

    constexpr void push_back(const T& item) {
        assert(!full());
        items_[size_++] = item;
    }
    constexpr void pop_back() {
        assert(!empty());
        --size_;
    }
    constexpr void clear() { size_ = 0; }

    static constexpr std::size_t capacity() { return Capacity; }
    constexpr std::size_t size() const { return size_; }
    constexpr bool empty() const { return size_ == 0; }
    constexpr bool full() const { return size_ == Capacity; }

    constexpr T& operator[](std::size_t i) { return items_[i]; }
    constexpr const T& operator[](std::size_t i) const { return items_[i]; }
    constexpr T& back() { return items_[size() - 1]; }
    constexpr const T& back() const { return items_[size() - 1]; }
    constexpr T* begin() { return items_.data(); }
    constexpr T* end() { return items_.data() + size_; }
    constexpr const T* begin() const { return items_.data(); }
    constexpr const T* end() const { return items_.data() + size_; }

private:
    std::array<T, Capacity> items_{};
    std::uint8_t size_ = 0;
};

}  // namespace toroids::ai

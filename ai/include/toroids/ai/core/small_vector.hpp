// A vector that stores up to `InlineCapacity` elements inline, and uses the heap only beyond that.
// It is for lists that are nearly always short: the usual case does not allocate, and the unusual
// one still works.
//
// Moving the vector moves inline elements, and so invalidates pointers.
#pragma once

#include <algorithm>
#include <array>
#include <cassert>
#include <cstddef>
#include <initializer_list>
#include <iterator>
#include <memory>
#include <utility>

namespace toroids::ai {

template <class T, std::size_t InlineCapacity>
class SmallVector {
public:
    using value_type = T;

    // Not `= default`, which would make `{}` zero the inline storage.
    SmallVector() noexcept { data_ = inline_storage_.items.data(); }
    SmallVector(std::initializer_list<T> items) : SmallVector(items.begin(), items.end()) {}
    SmallVector(std::size_t count, const T& item) : SmallVector() {
        while (size_ < count) push_back(item);
    }
    template <std::input_iterator Iterator>
    SmallVector(Iterator first, Iterator last) : SmallVector() {
        for (; first != last; ++first) emplace_back(*first);
    }
    SmallVector(const SmallVector& other) : SmallVector(other.begin(), other.end()) {}
    SmallVector(SmallVector&& other) noexcept : SmallVector() { move_from(other); }
    SmallVector& operator=(const SmallVector& other) {
        if (this == &other) return *this;
        clear();
        for (const T& item : other) push_back(item);
        return *this;
    }
    SmallVector& operator=(SmallVector&& other) noexcept {
        if (this == &other) return *this;
        release();
        move_from(other);
        return *this;
    }
    ~SmallVector() { release(); }

    /// Takes `item` by value, because it may be one of the elements that grow() moves.
    void push_back(T item) {
        if (size_ == capacity_) grow();
        std::construct_at(data_ + size_, std::move(item));
        ++size_;
    }
    template <class... Arguments>
    void emplace_back(Arguments&&... arguments) {
        push_back(T(std::forward<Arguments>(arguments)...));
    }
    /// For bulk filling: reserves space for `count` more elements and returns end(). Afterwards,
    /// pass the number written to wrote().
    T* room_for(std::size_t count)
        requires std::is_trivial_v<T>
    {
        while (size_ + count > capacity_) grow();
        return end();
    }
    void wrote(std::size_t count) { size_ += count; }
    /// Keeps the first `count` elements. `count` must not exceed size().
    void truncate(std::size_t count) {
        assert(count <= size_);
        std::destroy(begin() + count, end());
        size_ = count;
    }
    void pop_back() { truncate(size_ - 1); }
    void clear() { truncate(0); }
    template <class Predicate>
    void erase_if(Predicate unwanted) {
        truncate(static_cast<std::size_t>(std::remove_if(begin(), end(), unwanted) - begin()));
    }

    std::size_t size() const { return size_; }
    bool empty() const { return size_ == 0; }
    T* begin() { return data_; }
    T* end() { return data_ + size_; }
    const T* begin() const { return data_; }
    const T* end() const { return data_ + size_; }
    T& operator[](std::size_t i) { return data_[i]; }
    const T& operator[](std::size_t i) const { return data_[i]; }
    const T& front() const { return data_[0]; }
    T& back() { return data_[size_ - 1]; }
    const T& back() const { return data_[size_ - 1]; }

private:
    // Uninitialised storage for the inline elements.
    union InlineStorage {
        InlineStorage() noexcept {}  // NOLINT(modernize-use-equals-default): it would be deleted
        ~InlineStorage() {}          // NOLINT(modernize-use-equals-default): it would be deleted
        InlineStorage(const InlineStorage&) = delete;
        InlineStorage(InlineStorage&&) = delete;
        InlineStorage& operator=(const InlineStorage&) = delete;
        InlineStorage& operator=(InlineStorage&&) = delete;

        std::array<T, InlineCapacity> items;
    };

    [[gnu::noinline]] void grow() {
        const std::size_t count = size_;
        const std::size_t capacity = 2 * capacity_;
        T* larger = std::allocator<T>().allocate(capacity);
        std::uninitialized_move(begin(), end(), larger);
        release();
        data_ = larger;
        size_ = count;
        capacity_ = capacity;
    }

    void release() {
        clear();
        if (capacity_ > InlineCapacity) std::allocator<T>().deallocate(data_, capacity_);
        data_ = inline_storage_.items.data();
        capacity_ = InlineCapacity;
    }

    // Requires this vector to be empty and using its inline storage.
    void move_from(SmallVector& other) {
        size_ = other.size_;
        if (other.capacity_ > InlineCapacity) {
            data_ = std::exchange(other.data_, other.inline_storage_.items.data());
            capacity_ = std::exchange(other.capacity_, InlineCapacity);
            other.size_ = 0;
        } else {
            std::uninitialized_move(other.begin(), other.end(), data_);
            other.clear();
        }
    }

    T* data_ = nullptr;
    std::size_t size_ = 0;
    std::size_t capacity_ = InlineCapacity;
    InlineStorage inline_storage_;
};

}  // namespace toroids::ai

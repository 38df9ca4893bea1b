// A value that its copies share until one of them is changed. Copying costs one reference count,
// and changing a copy never changes the original. Different copies may be used on different
// threads.
#pragma once

#include <atomic>
#include <memory>
#include <type_traits>
#include <utility>

namespace toroids::ai {

/// `T` must be copyable.
template <class T>
class CopyOnWrite {
public:
    /// Holds nothing, and does not allocate.
    CopyOnWrite() = default;
    explicit CopyOnWrite(T value) : value_(std::make_shared<T>(std::move(value))) {}

    /// Whether there is a value. The two operators below require one.
    explicit operator bool() const { return value_ != nullptr; }
    const T& operator*() const { return *value_; }
    const T* operator->() const { return value_.get(); }

    /// Returns a value that no copy shares, and makes one if there was none and `T` has a default.
    /// The reference must not be used after this object is next copied.
    T& edit() {
        if constexpr (std::is_default_constructible_v<T>) {
            if (!value_) value_ = std::make_shared<T>();
        }
        if (value_.use_count() != 1) value_ = std::make_shared<T>(*value_);
        // Orders the caller's writes after the reads of a thread that has just dropped its copy.
        std::atomic_thread_fence(std::memory_order_acquire);
        return *value_;
    }

private:
    std::shared_ptr<T> value_;
};

}  // namespace toroids::ai

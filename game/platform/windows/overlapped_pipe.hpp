// A pipe to or from a child process, whose near end never blocks. Windows' anonymous pipes always
// block, so this is a named one, which has only ever the one client.
#pragma once

#include <cstdint>
#include <optional>

#include "platform/windows/win32.hpp"

namespace toroids::platform {

class OverlappedPipe {
public:
    enum class Direction : std::uint8_t { ToChild, FromChild };

    /// Throws std::system_error.
    explicit OverlappedPipe(Direction direction);
    ~OverlappedPipe() { close(); }
    OverlappedPipe(const OverlappedPipe&) = delete;
    OverlappedPipe(OverlappedPipe&&) = delete;
    OverlappedPipe& operator=(const OverlappedPipe&) = delete;
    OverlappedPipe& operator=(OverlappedPipe&&) = delete;

    HANDLE child_end() const { return child_end_.get(); }
    void close_child_end() { child_end_.reset(); }

    /// One transfer is under way at a time, so neither may be called while is_busy().
    void start_read();
    void start_write(std::string text);
    bool is_busy() const { return is_busy_; }
    /// Returns an event that is set when the transfer ends.
    HANDLE transfer_event() const { return event_.get(); }
    /// Returns the bytes that were transferred, or nothing unless a transfer has ended. A transfer
    /// that fails closes the pipe.
    std::optional<std::string> finish_transfer();

    bool is_closed() const { return !near_end_; }
    void close();

private:
    void note_start(BOOL has_finished);

    UniqueHandle near_end_;
    UniqueHandle child_end_;
    UniqueHandle event_;
    // Windows uses these two until the transfer ends.
    OVERLAPPED transfer_{};
    std::string buffer_;
    bool is_busy_ = false;
};

}  // namespace toroids::platform

// File operations that the C++ standard library lacks. The game's calls to the operating system are
// all in this layer, which has a folder of sources for each system.
#pragma once

#include <cstdint>
#include <filesystem>
#include <string_view>
#include <system_error>

namespace toroids::platform {

/// An exclusive lock on a file, held until this object is destroyed or its process dies.
class FileLock {
public:
    enum class LockState : std::uint8_t { Held, HeldByOther, Unavailable };

    /// Tries for a second if `waits`, and otherwise once.
    FileLock(const std::filesystem::path& file, bool waits);
    ~FileLock();
    FileLock(const FileLock&) = delete;
    FileLock(FileLock&&) = delete;
    FileLock& operator=(const FileLock&) = delete;
    FileLock& operator=(FileLock&&) = delete;

    LockState state() const { return state_; }

private:
    int descriptor_;
    LockState state_ = LockState::Unavailable;
};

/// Replaces a file's contents. After a crash or a power cut the file is either all old or all new.
/// If `path` is a link, the file that it leads to is replaced. Returns the cause of a failure.
[[nodiscard]] std::error_code replace_atomically(const std::filesystem::path& path,
                                                 std::string_view bytes);

/// Returns why files cannot be made in `folder`, or no error if they can.
[[nodiscard]] std::error_code check_writable(const std::filesystem::path& folder);

}  // namespace toroids::platform

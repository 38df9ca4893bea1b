#include "platform/files.hpp"

#include <fcntl.h>
#include <io.h>
#include <sys/stat.h>

#include <chrono>
#include <functional>

#include "platform/windows/win32.hpp"

namespace toroids::platform {
namespace {

namespace fs = std::filesystem;

constexpr DWORD share_all = FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE;

// A virus scanner, an indexer or another copy of the game can hold a file for a moment, so an
// operation that fails for that reason is repeated for up to a second. Returns the last failure.
std::error_code retry_while_busy(const std::function<bool()>& operation) {
    const auto deadline = std::chrono::steady_clock::now() + std::chrono::seconds(1);
    while (!operation()) {
        const std::error_code error = last_error();
        const bool is_busy = error.value() == ERROR_SHARING_VIOLATION ||
                             error.value() == ERROR_LOCK_VIOLATION ||
                             error.value() == ERROR_ACCESS_DENIED;
        if (!is_busy || std::chrono::steady_clock::now() >= deadline) return error;
        Sleep(1);
    }
    return {};
}

// Returns once all of `bytes` have reached the disk.
std::error_code write_and_sync(const fs::path& path, std::string_view bytes) {
    UniqueHandle file;
    const std::error_code error = retry_while_busy([&] {
        file = own_handle(CreateFileW(path.c_str(), GENERIC_WRITE, 0, nullptr, CREATE_ALWAYS,
                                      FILE_ATTRIBUTE_NORMAL, nullptr));
        return file != nullptr;
    });
    if (error) return error;
    DWORD written = 0;
    const bool is_complete =
        WriteFile(file.get(), bytes.data(), static_cast<DWORD>(bytes.size()), &written, nullptr) &&
        FlushFileBuffers(file.get());
    return is_complete ? std::error_code() : last_error();
}

// Returns the file that a link leads to, and any other path as it is.
fs::path link_target(const fs::path& path) {
    const DWORD attributes = GetFileAttributesW(path.c_str());
    if (attributes == INVALID_FILE_ATTRIBUTES || (attributes & FILE_ATTRIBUTE_REPARSE_POINT) == 0)
        return path;
    const UniqueHandle file =
        own_handle(CreateFileW(path.c_str(), 0, share_all, nullptr, OPEN_EXISTING, 0, nullptr));
    std::wstring target(GetFinalPathNameByHandleW(file.get(), nullptr, 0, 0), L'\0');
    target.resize(
        GetFinalPathNameByHandleW(file.get(), target.data(), static_cast<DWORD>(target.size()), 0));
    return target.empty() ? path : fs::path(target);
}

// CON, NUL.toml and their like are devices, and a:b is a hidden part of the file a.
bool names_a_plain_file(const fs::path& path) {
    std::wstring full(GetFullPathNameW(path.c_str(), 0, nullptr, nullptr), L'\0');
    GetFullPathNameW(path.c_str(), static_cast<DWORD>(full.size()), full.data(), nullptr);
    return !full.starts_with(LR"(\\.\)") &&
           path.filename().native().find(L':') == std::wstring::npos;
}

// NOLINTNEXTLINE(performance-no-int-to-ptr): the C runtime gives a handle as an integer.
HANDLE handle_of(int descriptor) { return reinterpret_cast<HANDLE>(_get_osfhandle(descriptor)); }

}  // namespace

FileLock::FileLock(const fs::path& file, bool waits)
    : descriptor_(_wopen(file.c_str(), _O_RDONLY | _O_CREAT | _O_NOINHERIT, _S_IREAD | _S_IWRITE)) {
    if (descriptor_ < 0) return;
    const auto lock = [&] { return LockFile(handle_of(descriptor_), 0, 0, 1, 0) != 0; };
    std::error_code error;
    if (!lock()) error = waits ? retry_while_busy(lock) : last_error();
    if (!error) state_ = LockState::Held;
    if (error.value() == ERROR_LOCK_VIOLATION) state_ = LockState::HeldByOther;
}

FileLock::~FileLock() {
    // Closing the file would free the lock too, but not at once.
    if (state_ == LockState::Held) UnlockFile(handle_of(descriptor_), 0, 0, 1, 0);
    if (descriptor_ >= 0) _close(descriptor_);
}

std::error_code replace_atomically(const fs::path& path, std::string_view bytes) {
    if (!names_a_plain_file(path)) return {ERROR_INVALID_NAME, std::system_category()};
    const fs::path real = link_target(path);
    const fs::path temp_file = real.native() + L".new";
    std::error_code error = write_and_sync(temp_file, bytes);
    if (!error) {
        error = retry_while_busy([&] {
            return MoveFileExW(temp_file.c_str(), real.c_str(),
                               MOVEFILE_REPLACE_EXISTING | MOVEFILE_WRITE_THROUGH) != 0;
        });
    }
    if (error) DeleteFileW(temp_file.c_str());
    return error;
}

std::error_code check_writable(const fs::path& folder) {
    const UniqueHandle opened =
        own_handle(CreateFileW(folder.c_str(), FILE_ADD_FILE, share_all, nullptr, OPEN_EXISTING,
                               FILE_FLAG_BACKUP_SEMANTICS, nullptr));
    return opened ? std::error_code() : last_error();
}

}  // namespace toroids::platform

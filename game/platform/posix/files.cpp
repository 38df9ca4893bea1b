#include "platform/files.hpp"

#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

#include <cerrno>
#include <cstdio>
#include <thread>

namespace toroids::platform {
namespace {

namespace fs = std::filesystem;

constexpr mode_t read_write_for_all = 0666;  // The user's umask then narrows it.

std::error_code last_error() { return {errno, std::generic_category()}; }

// Returns whether all of `text` has reached the disk.
bool write_and_sync(const fs::path& file, std::string_view text) {
    const int descriptor =
        open(file.c_str(), O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, read_write_for_all);
    if (descriptor < 0) return false;
    while (!text.empty()) {
        const ssize_t written = ::write(descriptor, text.data(), text.size());
        if (written < 0 && errno != EINTR) break;
        text.remove_prefix(static_cast<std::size_t>(std::max<ssize_t>(written, 0)));
    }
    const bool is_complete = text.empty() && fsync(descriptor) == 0;
    return close(descriptor) == 0 && is_complete;
}

// Makes a rename in `folder` survive a power cut. A failure is ignored: not every file system can
// do this, and the file is whole either way.
void sync_folder(const fs::path& folder) {
    const int descriptor = open(folder.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    if (descriptor < 0) return;
    fsync(descriptor);
    close(descriptor);
}

}  // namespace

FileLock::FileLock(const fs::path& file, bool waits)
    : descriptor_(open(file.c_str(), O_RDONLY | O_CREAT | O_CLOEXEC, read_write_for_all)) {
    for (int tries = waits ? 1000 : 1; descriptor_ >= 0 && tries > 0; --tries) {
        if (flock(descriptor_, LOCK_EX | LOCK_NB) == 0) {
            state_ = LockState::Held;
            return;
        }
        if (errno != EWOULDBLOCK) return;
        state_ = LockState::HeldByOther;
        if (waits) std::this_thread::sleep_for(std::chrono::milliseconds(1));
    }
}

FileLock::~FileLock() {
    if (descriptor_ >= 0) close(descriptor_);
}

std::error_code replace_atomically(const fs::path& path, std::string_view bytes) {
    std::error_code ignored;
    const fs::path real =
        fs::is_symlink(path, ignored) ? fs::weakly_canonical(path, ignored) : path;
    const fs::path temp_file = real.string() + ".new";
    if (!write_and_sync(temp_file, bytes) || std::rename(temp_file.c_str(), real.c_str()) != 0) {
        const std::error_code cause = last_error();
        fs::remove(temp_file, ignored);
        return cause;
    }
    sync_folder(real.parent_path());
    return {};
}

std::error_code check_writable(const fs::path& folder) {
    return access(folder.c_str(), W_OK) == 0 ? std::error_code() : last_error();
}

}  // namespace toroids::platform

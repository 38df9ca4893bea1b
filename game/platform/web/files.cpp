// The files are in memory, and belong to one tab. The page stores each of them in one transaction,
// and passes it on to the other tabs.
#include "platform/files.hpp"

#include <cerrno>
#include <fstream>

#include "platform/environment.hpp"
#include "platform/web/page_calls.hpp"

namespace toroids::platform {

// A lock that is worth waiting for is held for less than a frame, so no other tab learns of it.
FileLock::FileLock(const std::filesystem::path& file, bool /*waits*/)
    : descriptor_(page_lock(file.c_str())),
      state_(descriptor_ >= 0 ? LockState::Held : LockState::HeldByOther) {}

FileLock::~FileLock() { page_unlock(descriptor_); }

std::error_code replace_atomically(const std::filesystem::path& path, std::string_view bytes) {
    if (const std::error_code error = check_writable(path.parent_path())) return error;
    const std::filesystem::path temp_file = path.string() + ".new";
    if (!(std::ofstream(temp_file, std::ios::binary) << bytes << std::flush))
        return {errno, std::generic_category()};
    std::error_code error;
    std::filesystem::rename(temp_file, path, error);
    page_store_files();
    return error;
}

// A file anywhere but in the data folder would be lost with the page.
std::error_code check_writable(const std::filesystem::path& folder) {
    const std::filesystem::path inside =
        std::filesystem::absolute(folder).lexically_normal().lexically_relative(user_data_folder());
    return *inside.begin() == ".." ? std::make_error_code(std::errc::read_only_file_system)
                                   : std::error_code();
}

}  // namespace toroids::platform

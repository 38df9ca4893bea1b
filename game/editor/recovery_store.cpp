#include "editor/recovery_store.hpp"

#include <fmt/format.h>

#include "content/asset_sources.hpp"

namespace toroids::editor {
namespace {

constexpr std::string_view recovery_heading = "# Unsaved work on version ";

// Returns null if another editor has the copy.
std::unique_ptr<platform::FileLock> lock_copy(std::filesystem::path copy) {
    auto lock = std::make_unique<platform::FileLock>(copy.replace_extension(".lock"), false);
    return lock->state() == platform::FileLock::LockState::HeldByOther ? nullptr : std::move(lock);
}

// The first line is the heading, the hash, a space and the file.
UnsavedLevel read_copy(const std::filesystem::path& copy) {
    const std::string text = read_text(copy);
    const std::size_t line_end = text.find('\n');
    const std::size_t space = text.find(' ', recovery_heading.size());
    if (!text.starts_with(recovery_heading) || line_end == std::string::npos || space > line_end)
        return {copy.stem(), "", text};
    return {text.substr(space + 1, line_end - space - 1),
            text.substr(recovery_heading.size(), space - recovery_heading.size()),
            text.substr(line_end + 1)};
}

}  // namespace

std::error_code RecoveryStore::keep(const UnsavedLevel& level) {
    std::error_code error;
    if (!folder_) return error;
    std::filesystem::create_directories(*folder_, error);
    for (int number = 1; !lock_ && !error; ++number) {
        copy_ = *folder_ / fmt::format("{}.toml", number);
        if (!std::filesystem::exists(copy_, error)) lock_ = lock_copy(copy_);
    }
    if (error) return error;
    return platform::replace_atomically(
        copy_, fmt::format("{}{} {}\n{}", recovery_heading, level.saved_hash,
                           ai::printable(level.file.string()), level.text));
}

void RecoveryStore::clear() {
    std::error_code ignored;  // A copy that stays is only offered again.
    if (lock_) std::filesystem::remove(copy_, ignored);
    lock_.reset();
}

std::vector<RecoveryStore::Leftover> RecoveryStore::leftovers() const {
    std::vector<Leftover> found;
    if (!folder_) return found;
    for (const std::filesystem::path& copy : toml_files(*folder_)) {
        if ((!lock_ || copy != copy_) && lock_copy(copy)) found.push_back({copy, read_copy(copy)});
    }
    return found;
}

void RecoveryStore::adopt(const Leftover& leftover) {
    clear();
    copy_ = leftover.copy;
    lock_ = lock_copy(copy_);
}

void RecoveryStore::discard(const Leftover& leftover) {
    RecoveryStore owner(std::nullopt);
    owner.adopt(leftover);
    owner.clear();
}

}  // namespace toroids::editor

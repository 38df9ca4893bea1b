#include "store/saved_file.hpp"

#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

#include <fstream>
#include <thread>

#include "content/error.hpp"

namespace toroids {
namespace {

namespace fs = std::filesystem;

constexpr mode_t for_all = 0666;  // less the umask

std::string last_error() { return std::generic_category().message(errno); }

// Returns whether all of it has reached the disk.
bool write_through(const fs::path& file, std::string_view text) {
    const int descriptor = open(file.c_str(), O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, for_all);
    if (descriptor < 0) return false;
    while (!text.empty()) {
        const ssize_t written = ::write(descriptor, text.data(), text.size());
        if (written < 0 && errno != EINTR) break;
        text.remove_prefix(static_cast<std::size_t>(std::max<ssize_t>(written, 0)));
    }
    const bool is_whole = text.empty() && fsync(descriptor) == 0;
    return close(descriptor) == 0 && is_whole;
}

// So that a rename outlasts a power cut. Not every file system can, and the file is whole either
// way.
void sync_folder(const fs::path& folder) {
    const int descriptor = open(folder.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    if (descriptor < 0) return;
    fsync(descriptor);
    close(descriptor);
}

// Under a name that no earlier one has.
std::string set_aside(const fs::path& file, const std::string& fault) {
    std::error_code error;
    fs::path aside;
    for (int n = 1; aside.empty() || fs::exists(fs::symlink_status(aside, error)); ++n)
        aside = fmt::format("{}.bad-{}", file.string(), n);
    fs::rename(file, aside, error);
    if (error)
        throw SaveError(fmt::format("{}. It cannot be moved aside ({}), so it is left as it is.",
                                    fault, error.message()));
    return fmt::format("{} is damaged, so it starts afresh, and the old one is set aside as {}. {}",
                       file.filename().string(), aside.filename().string(), fault);
}

}  // namespace

FileLock::FileLock(const fs::path& file, bool waits)
    : descriptor_(open(file.c_str(), O_RDONLY | O_CREAT | O_CLOEXEC, for_all)) {
    for (int tries = waits ? 1000 : 1; descriptor_ >= 0 && tries > 0; --tries) {
        if (flock(descriptor_, LOCK_EX | LOCK_NB) == 0) {
            state_ = State::Held;
            return;
        }
        if (errno != EWOULDBLOCK) return;
        state_ = State::Taken;
        if (waits) std::this_thread::sleep_for(std::chrono::milliseconds(1));
    }
}

FileLock::~FileLock() {
    if (descriptor_ >= 0) close(descriptor_);
}

std::optional<std::string> SavedFile::read(const Table::Reader& reader) const {
    if (!std::ifstream(path)) {
        if (errno == ENOENT || errno == ENOTDIR) return std::nullopt;
        throw SaveError(fmt::format("{} cannot be read ({}), so it is left as it is.",
                                    path.string(), last_error()));
    }
    try {
        const Node root = read_toml(path);
        const Node* version = root.peek("format");
        if (version != nullptr && version->kind == Node::Kind::Number && version->value > format)
            throw SaveError(
                fmt::format("{} is from a newer version of Toroids, so it is left as it is, and "
                            "nothing is saved to it.",
                            path.string()));
        if (!root.peek("end")) root.fail("the file is cut short: it does not close with [end]");
        Table::open(root, [&](Table& file) {
            file.get("format").whole({1, format});
            file.section("end", [](Table& /*nothing is in it*/) {});
            reader(file);
        });
    } catch (const ContentError& fault) {
        return set_aside(path, fault.what());
    }
    return std::nullopt;
}

void SavedFile::write(const std::string& fields) const {
    replace_file(path, fmt::format("format = {}\n{}\n[end]\n", format, fields));
}

void replace_file(const fs::path& path, std::string_view bytes) {
    // If it is a link, it is the file behind it that is replaced.
    std::error_code error;
    const fs::path real = fs::is_symlink(path, error) ? fs::weakly_canonical(path, error) : path;
    const fs::path draft = real.string() + ".new";
    if (!write_through(draft, bytes) || std::rename(draft.c_str(), real.c_str()) != 0) {
        const std::string cause = last_error();
        fs::remove(draft, error);
        throw SaveError(fmt::format("{} cannot be saved ({}). What was saved before is safe.",
                                    path.string(), cause));
    }
    sync_folder(real.parent_path());
}

}  // namespace toroids

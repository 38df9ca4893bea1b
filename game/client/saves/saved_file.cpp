#include "client/saves/saved_file.hpp"

#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

#include <thread>

#include "client/saves/lenient_toml.hpp"
#include "toroids/ai/core/names.hpp"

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

// A line that is added at the bottom of the file falls inside [end]. It was meant for the top.
void lift_keys_out_of_end(TomlNode& root) {
    const auto take = [&](const std::string& key) {
        std::erase_if(root.children,
                      [&](const TomlNode& entry) { return ai::same_name(entry.key, key); });
    };
    const TomlNode* end = root.peek("end");
    const std::vector<TomlNode> added = end != nullptr && end->kind == TomlNode::Kind::Table
                                            ? end->children
                                            : std::vector<TomlNode>();
    take("end");
    for (const TomlNode& entry : added) {
        take(entry.key);
        root.children.push_back(entry);
    }
}

}  // namespace

FileLock::FileLock(const fs::path& file, bool waits)
    : descriptor_(open(file.c_str(), O_RDONLY | O_CREAT | O_CLOEXEC, for_all)) {
    for (int tries = waits ? 1000 : 1; descriptor_ >= 0 && tries > 0; --tries) {
        if (flock(descriptor_, LOCK_EX | LOCK_NB) == 0) {
            state_ = LockState::Held;
            return;
        }
        if (errno != EWOULDBLOCK) return;
        state_ = LockState::Taken;
        if (waits) std::this_thread::sleep_for(std::chrono::milliseconds(1));
    }
}

FileLock::~FileLock() {
    if (descriptor_ >= 0) close(descriptor_);
}

Warnings SavedFile::read(const TableReader::ReadFunction& reader) const {
    std::error_code unknown;
    if (fs::status(path, unknown).type() == fs::file_type::not_found) return {};
    std::string text;
    try {
        text = read_text(path);
    } catch (const ContentError& error) {
        throw SaveError(fmt::format("{}. It is left as it is.", error.what()));
    }
    TomlNode root = salvage_toml(text, path.filename().string());
    if (text.empty()) root.place.file->add_warning(root.place.locate("the file is empty"));
    lift_keys_out_of_end(root);
    const TomlNode* version = root.peek("format");
    if (version != nullptr && version->kind == TomlNode::Kind::Number && version->value > format)
        throw SaveError(
            fmt::format("{} is from a newer version of Toroids, so it is left as it is, and "
                        "nothing is saved to it.",
                        path.string()));
    TableReader::open_leniently(root, [&](TableReader& file) {
        file.attempt([&] {
            if (const TomlNode* stated = file.find("format")) stated->whole({1, format});
        });
        reader(file);
    });
    return root.place.file->warnings;
}

std::string SavedFile::back_up() const {
    std::error_code error;
    fs::path copy;
    for (int n = 1; copy.empty() || fs::exists(fs::symlink_status(copy, error)); ++n)
        copy = fmt::format("{}.bad-{}", path.string(), n);
    if (!fs::copy_file(path, copy, error)) {
        const std::string cause = error.message();
        fs::remove(copy, error);
        throw SaveError(fmt::format("{} cannot be backed up ({}), so it is left as it is.",
                                    path.string(), cause));
    }
    return copy.filename().string();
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

#include "client/saves/saved_file.hpp"

#include "client/saves/lenient_toml.hpp"
#include "platform/files.hpp"
#include "toroids/ai/core/names.hpp"

namespace toroids {
namespace {

namespace fs = std::filesystem;

// A key that a person appends to the file falls inside [end], but was meant for the root table.
void move_end_keys_to_root(TomlNode& root) {
    const auto erase_key = [&](const std::string& key) {
        std::erase_if(root.children,
                      [&](const TomlNode& entry) { return ai::same_name(entry.key, key); });
    };
    const TomlNode* end = root.peek("end");
    const std::vector<TomlNode> added = end != nullptr && end->kind == TomlNode::Kind::Table
                                            ? end->children
                                            : std::vector<TomlNode>();
    erase_key("end");
    for (const TomlNode& entry : added) {
        erase_key(entry.key);
        root.children.push_back(entry);
    }
}

}  // namespace

ContentWarnings SavedFile::read(const TableReader::TableReadCallback& reader) const {
    std::error_code ignored;
    if (fs::status(path, ignored).type() == fs::file_type::not_found) return {};
    std::string text;
    try {
        text = read_text(path);
    } catch (const ContentError& error) {
        throw SaveError(fmt::format("{}. It is left as it is.", error.what()));
    }
    TomlNode root = salvage_toml(text, path.filename().string());
    if (text.empty())
        root.location.file->add_warning(root.location.format_message("the file is empty"));
    move_end_keys_to_root(root);
    const TomlNode* version = root.peek("format");
    if (version != nullptr && version->kind == TomlNode::Kind::Number && version->value > format)
        throw SaveError(
            fmt::format("{} is from a newer version of Toroids, so it is left as it is, and "
                        "nothing is saved to it.",
                        path.string()));
    TableReader::open_leniently(root, [&](TableReader& file) {
        file.try_read([&] {
            if (const TomlNode* stated = file.find("format"))
                stated->integer({1, static_cast<float>(format)});
        });
        reader(file);
    });
    return root.location.file->warnings;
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
    if (const std::error_code error = platform::replace_atomically(path, bytes))
        throw SaveError(fmt::format("{} cannot be saved ({}). What was saved before is safe.",
                                    path.string(), error.message()));
}

}  // namespace toroids

#include "content/mods/mod_folder.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "content/toml/table_reader.hpp"
#include "toroids/ai/core/names.hpp"

namespace toroids {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t max_mod_entries = 2000;  // files and folders
constexpr int max_mod_depth = 8;
constexpr std::size_t max_mod_asset_bytes = std::size_t{8} << 20U;

[[noreturn]] void fail_at_path(const fs::path& path, const std::string& message) {
    SourceLocation::start_of(path.string()).fail(message);
}

// Returns the name under which the folder's mod.toml was saved, or null.
const char* saved_mod_file_name(const fs::path& folder) {
    std::error_code ignored;
    for (const char* name : {mod_file_name, "mod.toml.txt", "Mod.toml", "MOD.TOML", "mod.tml"}) {
        if (fs::exists(fs::symlink_status(folder / name, ignored))) return name;
    }
    return nullptr;
}

// Windows and macOS open Mod.toml as mod.toml, but the mod would not load on other systems. Returns
// `name` in the letter case that it has in the folder.
std::string spelling_in_folder(const fs::path& folder, const std::string& name) {
    std::string spelling = name;
    std::error_code ignored;
    for (fs::directory_iterator entry(folder, ignored); entry != fs::end(entry);
         entry.increment(ignored)) {
        const std::string other = entry->path().filename().string();
        if (other == name) return name;
        if (ai::same_name(other, name)) spelling = other;
    }
    return spelling;
}

// The id begins the names of the mod's levels and files.
std::string read_mod_id(const TomlNode& node) {
    const std::string& id = node.single_line(60);
    if (id.empty() || id.starts_with('.') || id.find('/') != std::string::npos)
        node.fail(R"(an id has no '/', and no dot in front; write one such as "owl")");
    return ai::printable(id);
}

// Opening a FIFO would wait for ever, and a link could read any of the user's files.
void require_inside_mod(const fs::path& path, const fs::path& folder) {
    std::error_code error;
    if (fs::is_symlink(path, error)) {
        const fs::path target = fs::canonical(path, error);
        const fs::path relative = target.lexically_relative(fs::canonical(folder, error));
        if (target.empty() || relative.empty() || *relative.begin() == "..")
            fail_at_path(path,
                         "this link does not lead to anything inside the mod's folder; put the "
                         "file itself here");
    }
    if (!fs::is_regular_file(path, error) && !fs::is_directory(path, error))
        fail_at_path(path, "this is not a regular file; remove it");
}

class ModFileLister {
public:
    explicit ModFileLister(fs::path folder) : folder_(std::move(folder)) {}

    std::vector<fs::path> list() {
        visit_folder(folder_, 0);
        std::ranges::sort(files_);
        return files_;
    }

private:
    void visit_folder(const fs::path& folder, int depth) {
        if (depth > max_mod_depth)
            fail_at_path(folder, fmt::format("a mod's folders nest at most {} deep; flatten them",
                                             max_mod_depth));
        std::error_code error;
        for (fs::directory_iterator entry(folder, error); !error && entry != fs::end(entry);
             entry.increment(error))
            visit_entry(entry->path(), depth);
        if (error) fail_at_path(folder, "cannot read the folder: " + error.message());
    }

    void visit_entry(const fs::path& path, int depth) {
        if (path.filename().string().starts_with('.')) return;
        if (++entry_count_ > max_mod_entries)
            fail_at_path(
                folder_,
                "this mod has more than the limit of 2,000 files and folders; remove some");
        std::error_code ignored;
        const bool is_folder = fs::is_directory(path, ignored);
        if (is_folder || has_toml_extension(path)) require_inside_mod(path, folder_);
        if (is_folder) {
            visit_folder(path, depth + 1);
        } else {
            files_.push_back(path);
        }
    }

    fs::path folder_;
    std::vector<fs::path> files_;
    std::size_t entry_count_ = 0;
};

}  // namespace

bool has_toml_extension(const fs::path& file) {
    return ai::same_name(file.extension().string(), ".toml");
}

bool is_mod_folder(const fs::path& folder) { return saved_mod_file_name(folder) != nullptr; }

std::optional<fs::path> enclosing_mod_folder(const fs::path& path) {
    std::error_code ignored;
    if (!fs::exists(path, ignored)) return std::nullopt;
    if (is_mod_folder(path)) return path;
    const fs::path full = fs::absolute(path, ignored).lexically_normal();
    for (fs::path part = full; part.has_relative_path(); part = part.parent_path()) {
        const bool is_mod_part =
            (part == full && !fs::is_directory(part, ignored)) || part.filename() == "levels" ||
            std::ranges::count(definition_folders(), part.filename().string()) > 0;
        if (is_mod_part && is_mod_folder(part.parent_path()))
            return path.is_absolute()
                       ? part.parent_path()
                       : part.parent_path().lexically_relative(fs::current_path(ignored));
    }
    return std::nullopt;
}

std::vector<fs::path> list_mod_files(const fs::path& folder) {
    return ModFileLister(folder).list();
}

ModDef read_mod_def(const TomlNode& root, const std::string& id, const fs::path& folder) {
    constexpr std::size_t max_needs = 32;
    ModDef mod{.id = id, .folder = folder};
    if (root.children.empty()) root.fail(R"(the file is empty; write name = "My mod" in it)");
    TableReader::open_file(root, [&](TableReader& file) {
        if (const TomlNode* own_id = file.find("id")) mod.id = read_mod_id(*own_id);
        mod.name = file.get("name").single_line(60);
        if (mod.name.empty()) file.get("name").fail("the name is empty; give the mod one");
        file.read("about", mod.about, 300);
        file.read("version", mod.version, 24);
        file.read("author", mod.author, 60);
        if (const TomlNode* needs = file.find("needs")) {
            for (const TomlNode& name : needs->list(max_needs)) mod.needs.push_back(name.text());
        }
    });
    return mod;
}

ModDef read_mod_def(const std::string& id, const fs::path& folder) {
    const fs::path file = folder / mod_file_name;
    const char* const saved_name = saved_mod_file_name(folder);
    if (saved_name == nullptr)
        fail_at_path(file,
                     R"(a mod needs this file, spelt in lower case; write name = "My mod" in it)");
    if (const std::string spelling = spelling_in_folder(folder, saved_name);
        spelling != mod_file_name)
        fail_at_path(folder / spelling, "the game never reads this file; rename it to mod.toml");
    require_inside_mod(file, folder);
    return read_mod_def(read_toml(file), id, folder);
}

bool is_mod_asset(const std::string& name, const AssetSources& base) {
    if (name == endless_file_name) return true;
    const std::string kind = name.substr(0, name.find('/'));
    // A mod may add a file of any other kind, but the game asks for these by name.
    if (kind == name || kind == "expedition")
        return std::ranges::count(base.files, name, &ContentSourceFile::name) > 0;
    return has_toml_extension(name) && std::ranges::count(definition_folders(), kind) > 0;
}

std::vector<ContentSourceFile> read_mod_files(const fs::path& folder, const AssetSources& base) {
    std::vector<ContentSourceFile> files;
    std::size_t bytes = 0;
    for (const fs::path& file : list_mod_files(folder)) {
        const std::string name = file.lexically_relative(folder).generic_string();
        if (name != mod_file_name && !is_mod_asset(name, base)) continue;
        bytes += files.emplace_back(ContentSourceFile{name, read_text(file)}).text.size();
        if (bytes > max_mod_asset_bytes)
            fail_at_path(file,
                         "the mod's assets come to more than the limit of 8 MiB; remove some");
    }
    return files;
}

}  // namespace toroids

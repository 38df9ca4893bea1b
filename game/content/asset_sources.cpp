#include "content/asset_sources.hpp"

#include <algorithm>
#include <limits>

#include "content/file_in_folder.hpp"
#include "content/mods/mod_folder.hpp"
#include "content/mods/mod_sources.hpp"
#include "content/mods/mod_stack.hpp"
#include "toroids/ai/core/names.hpp"

namespace toroids {

namespace fs = std::filesystem;

namespace {

constexpr std::string_view defaults_folder = "defaults/";

bool is_top_level(const std::string& name) { return name.find('/') == std::string::npos; }

// Adds the keys that `table` lacks, down to `depth` tables deep.
void add_defaults(TomlNode& table, const TomlNode& defaults, int depth) {
    for (const TomlNode& entry : defaults.children) {
        const auto own = std::ranges::find_if(table.children, [&](const TomlNode& child) {
            return ai::same_name(child.key, entry.key);
        });
        if (own == table.children.end()) {
            if (!defaults.key.empty() || entry.key != "format") table.children.push_back(entry);
        } else if (depth > 1 && own->kind == TomlNode::Kind::Table && entry.kind == own->kind) {
            add_defaults(*own, entry, depth - 1);
        }
    }
}

ContentSourceFile read_source(const fs::path& file, const fs::path& folder) {
    return {file.lexically_relative(folder).generic_string(), read_text(file)};
}

}  // namespace

fs::path AssetSources::path_of(const std::string& name) const {
    if (const auto pilot = pilot_paths.find(name); pilot != pilot_paths.end()) return pilot->second;
    const SourceName parts = split_source_name(name);
    if (const ModDef* mod = mod_with_id(*this, parts.mod))
        return file_in_folder(mod->folder, parts.asset);
    if (name.starts_with(defaults_folder)) return shipped / name.substr(defaults_folder.size());
    return file_in_folder(inherited.contains(name) ? shipped : folder, name);
}

TomlNode AssetSources::parse(const std::string& name) const {
    return parse_with_mods(*this, name).root;
}

TomlNode AssetSources::parse_unmodded(const std::string& name) const {
    const std::string path = path_of(name).string();
    const auto found = std::ranges::find(files, name, &ContentSourceFile::name);
    if (found == files.end()) throw ContentError(path + ":1:1: the file is missing; restore it");
    TomlNode root = parse_toml(found->text, path);
    // Defaults are not merged into a sound or a pose, where an absent key already has a meaning.
    const int depth = name == "rules.toml" ? std::numeric_limits<int>::max() : 2;
    if (const std::string defaults_name = std::string(defaults_folder) + name;
        is_top_level(name) &&
        std::ranges::count(files, defaults_name, &ContentSourceFile::name) > 0)
        add_defaults(root, parse_unmodded(defaults_name), depth);
    return root;
}

AssetSources AssetSources::without_inherited_definitions() const {
    AssetSources own = *this;
    std::erase_if(own.files, [&](const ContentSourceFile& file) {
        return !is_top_level(file.name) && inherited.contains(file.name);
    });
    return own;
}

std::vector<std::string> AssetSources::differences(const AssetSources& other) const {
    std::vector<std::string> names;
    for (const ContentSourceFile& file : files) {
        if (std::ranges::count(other.files, file) == 0) names.push_back(file.name);
    }
    for (const ContentSourceFile& file : other.files) {
        if (std::ranges::count(files, file.name, &ContentSourceFile::name) == 0)
            names.push_back(file.name);
    }
    // The same mods in another order may give another game.
    if (names.empty() && !std::ranges::equal(mods, other.mods, {}, &ModDef::id, &ModDef::id))
        names.emplace_back("mods/");
    return names;
}

std::vector<fs::path> asset_files(const fs::path& folder) {
    std::vector<fs::path> files;
    for (const std::string& name : top_level_files()) files.push_back(folder / name);
    for (const std::string& kind : definition_folders())
        std::ranges::copy(toml_files(folder / kind), std::back_inserter(files));
    return files;
}

std::span<const std::string> top_level_files() {
    static const std::array<std::string, 10> names{
        "rules.toml", "sounds.toml",  "music.toml",    "radio.toml", "art.toml",
        "font.toml",  "actions.toml", "upgrades.toml", "ploys.toml", "formations.toml"};
    return names;
}

std::span<const std::string> definition_folders() {
    static const std::array<std::string, 7> folders{"brains", "playbooks", "ships",     "rulebooks",
                                                    "squads", "barks",     "expedition"};
    return folders;
}

AssetSources read_sources(const fs::path& folder) {
    AssetSources sources{folder};
    for (const fs::path& file : asset_files(folder))
        sources.files.push_back(read_source(file, folder));
    return sources;
}

AssetSources read_sources(const fs::path& folder, const fs::path& shipped) {
    std::error_code ignored_error;
    if (!fs::is_directory(folder, ignored_error))
        throw ContentError(folder.string() + ":1:1: there is no such folder of assets");
    AssetSources sources{.folder = folder, .shipped = shipped};
    std::set<std::string> own;
    for (const fs::path& file : asset_files(folder)) {
        if (fs::symlink_status(file, ignored_error).type() == fs::file_type::not_found) continue;
        own.insert(definition_key(sources.files.emplace_back(read_source(file, folder)).name));
    }
    for (ContentSourceFile& file : read_sources(shipped).files) {
        if (!own.contains(definition_key(file.name))) {
            sources.inherited.insert(file.name);
        } else if (is_top_level(file.name)) {
            file.name.insert(0, defaults_folder);
        } else {
            continue;
        }
        sources.files.push_back(std::move(file));
    }
    // Ids follow this order. Sorting makes them independent of which folder each file came from.
    std::ranges::sort(sources.files, {},
                      [](const ContentSourceFile& file) { return fs::path(file.name); });
    return sources;
}

std::vector<fs::path> toml_files(const fs::path& folder) {
    std::vector<fs::path> files;
    std::error_code ignored_error;  // an editor may be moving files during the scan
    for (fs::recursive_directory_iterator entry(folder, ignored_error); entry != fs::end(entry);
         entry.increment(ignored_error)) {
        const fs::path& path = entry->path();
        const bool hidden = path.filename().string().starts_with('.');  // editors' scratch files
        if (hidden) entry.disable_recursion_pending();
        if (!hidden && has_toml_extension(path) && !entry->is_directory(ignored_error))
            files.push_back(path);
    }
    std::ranges::sort(files);
    return files;
}

}  // namespace toroids

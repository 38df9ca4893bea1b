#include "cli/stray_files.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <set>

#include "content/file_in_folder.hpp"
#include "content/mods/mod_folder.hpp"
#include "toroids/ai/core/names.hpp"

namespace toroids {
namespace {

namespace fs = std::filesystem;

// Searches only as deep as assets are kept, since --assets may name a folder with much else in it.
std::set<fs::path> files_near_top_of(const fs::path& folder) {
    constexpr int max_depth = 2;
    constexpr std::size_t max_files = 10000;
    std::set<fs::path> files;
    std::error_code ignored;
    for (fs::recursive_directory_iterator entry(folder, ignored);
         entry != fs::end(entry) && files.size() < max_files; entry.increment(ignored)) {
        const bool is_hidden = entry->path().filename().string().starts_with('.');
        if (is_hidden || entry.depth() == max_depth) entry.disable_recursion_pending();
        if (!is_hidden && entry->is_regular_file(ignored)) files.insert(entry->path());
    }
    return files;
}

// Some editors add ".txt" to any name.
bool is_misnamed_toml(const fs::path& file) {
    const std::string name = ai::fold_case(file.filename().string());
    return name.ends_with(".toml.txt") || name.ends_with(".tml") || name.ends_with(".tmol") ||
           name.ends_with(".toml ");
}

bool file_has_any_key(const fs::path& file, std::initializer_list<const char*> keys) try {
    const TomlNode root = read_toml(file);
    return std::ranges::any_of(keys, [&](const char* key) { return root.peek(key) != nullptr; });
} catch (const ContentError&) {
    return false;
}

bool is_level(const fs::path& file) {
    return file_has_any_key(
        file, {"player", "objective", "rock", "ship", "squad", "stock", "wave", "trigger"});
}

std::string never_read_warning(const fs::path& file, const std::string& fix) {
    return SourceLocation::start_of(file.string())
        .format_message("warning: the game never reads this file; " +
                        (has_toml_extension(file) ? fix : "end its name with .toml"));
}

// Suggests the asset folder or file whose name is similar, or else lists all the asset folders.
std::string suggest_asset_location(const fs::path& file, const fs::path& folder) {
    const fs::path relative = file.lexically_relative(folder);
    const std::string first = relative.begin()->string();
    for (const std::string& kind : definition_folders()) {
        if (relative.has_parent_path() && ai::looks_like(first, kind))
            return fmt::format("rename the folder '{}' to '{}'", first, kind);
    }
    for (const std::string& name : top_level_files()) {
        if (ai::looks_like(file.filename().string(), name))
            return fmt::format("move it to {}", (folder / name).string());
    }
    return fmt::format("move it to one of the folders {}", fmt::join(definition_folders(), ", "));
}

// `name` is the file's path inside the mod's folder.
std::string suggest_mod_location(const std::string& name, const ModDef& mod,
                                 const AssetSources& sources) {
    const fs::path file = mod.folder / name;
    const std::string first = name.substr(0, name.find('/'));
    if (first != name && ai::looks_like(first, "levels"))
        return fmt::format("rename the folder '{}' to 'levels'", first);
    if (first != name && ai::looks_like(first, "campaign"))
        return fmt::format("move it to {}", (mod.folder / "levels" / "campaign").string());
    if (first == "assets") return "move what is in 'assets' up, beside mod.toml";
    for (const ContentSourceFile& known : sources.files) {
        if (known.name.starts_with("expedition/") &&
            ai::looks_like(file.filename().string(), fs::path(known.name).filename().string()))
            return fmt::format("move it to {}", file_in_folder(mod.folder, known.name).string());
    }
    if (first == "expedition") return "give it the name of a file in the game's assets/expedition";
    if (has_toml_extension(file) && is_level(file))
        return fmt::format("move it to {}", (mod.folder / "levels").string());
    if (first == name && has_toml_extension(file) && file_has_any_key(file, {"hull", "handling"}))
        return fmt::format("move it to {}", (mod.folder / "ships").string());
    return suggest_asset_location(file, mod.folder);
}

}  // namespace

ContentWarnings strays_in_assets(const fs::path& folder, MisplacedLevelPolicy levels) {
    std::set<fs::path> files = files_near_top_of(folder);
    for (const fs::path& file : asset_files(folder)) files.erase(file);
    ContentWarnings strays;
    for (const fs::path& file : files) {
        if (!has_toml_extension(file) && !is_misnamed_toml(file)) continue;
        if (!is_level(file)) {
            strays.push_back(never_read_warning(file, suggest_asset_location(file, folder)));
        } else if (levels == MisplacedLevelPolicy::Reported) {
            strays.push_back(never_read_warning(
                file, "play it by its path, or move it to the folder that 'toroids levels' names"));
        }
    }
    return strays;
}

ContentWarnings strays_in_mod(const ModDef& mod, const AssetSources& sources) try {
    ContentWarnings strays;
    if (!fs::exists(mod.folder / mod_file_name)) return strays;  // The mod's error says so.
    for (const fs::path& file : list_mod_files(mod.folder)) {
        const std::string name = file.lexically_relative(mod.folder).generic_string();
        const bool is_read =
            name == mod_file_name || name.starts_with("levels/") || is_mod_asset(name, sources);
        if (is_misnamed_toml(file) || (has_toml_extension(file) && !is_read))
            strays.push_back(never_read_warning(file, suggest_mod_location(name, mod, sources)));
    }
    return strays;
} catch (const std::runtime_error&) {
    return {};  // A folder that cannot be listed is reported as the mod's error.
}

ContentWarnings strays_in_user_data(const fs::path& folder) {
    static const std::set<fs::path> expected_entries{
        "settings.toml", "progress.toml", "scores.toml", "career.toml",
        "run.toml",      "mods.toml",     "levels"};
    ContentWarnings strays;
    for (const fs::path& file : files_near_top_of(folder)) {
        const fs::path relative = file.lexically_relative(folder);
        // What is inside a mod's folder is looked at when the mod is loaded.
        if (*relative.begin() == "mods" &&
            (relative.parent_path() != "mods" || is_mod_folder(folder / "mods")))
            continue;
        const bool is_in_place = expected_entries.contains(*relative.begin());
        if (is_misnamed_toml(file) || (has_toml_extension(file) && !is_in_place))
            strays.push_back(never_read_warning(
                file, is_level(file)
                          ? "move it to " + (folder / "levels").string()
                          : "move it to a mod's folder in " + (folder / "mods").string() +
                                ", or to a folder for --assets"));
    }
    return strays;
}

}  // namespace toroids

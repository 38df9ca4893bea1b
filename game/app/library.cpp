#include "app/library.hpp"

#include <SDL.h>

#include "app/options.hpp"
#include "brains/think.hpp"

namespace toroids {
namespace {

namespace fs = std::filesystem;

// The nearest folder above the executable that holds the game's data; for a build outside the
// source tree, that tree.
fs::path find_root() {
    const std::unique_ptr<char, void (*)(void*)> base(SDL_GetBasePath(), SDL_free);
    std::error_code unreadable;
    for (fs::path folder = base ? base.get() : ""; folder.has_relative_path();
         folder = folder.parent_path()) {
        if (fs::exists(folder / "assets/rules.toml", unreadable) &&
            fs::exists(folder / "levels", unreadable))
            return folder;
    }
    return TOROIDS_SOURCE_DIR;
}

}  // namespace

Library::Library(const std::optional<fs::path>& assets)
    : root_(find_root()), assets_(load_assets(assets.value_or(root_ / "assets"), vocabulary())) {}

std::vector<std::string> Library::level_names() const {
    std::vector<std::string> names;
    for (const fs::path& file : toml_files(root_ / "levels"))
        names.push_back(
            file.lexically_relative(root_ / "levels").replace_extension().generic_string());
    return names;
}

std::vector<fs::path> Library::files() const {
    std::vector<fs::path> all = asset_files(assets_.sources->folder);
    std::ranges::copy(toml_files(root_ / "levels"), std::back_inserter(all));
    return all;
}

fs::path Library::find(const std::string& level) const {
    std::error_code unreadable;
    const auto is_file = [&](const fs::path& path) {
        return fs::exists(path, unreadable) && !fs::is_directory(path, unreadable);
    };
    if (is_file(level)) return level;
    const std::vector<std::string> names = level_names();
    if (const auto index = ai::find_name(names, level))
        return root_ / "levels" / (names[*index] + ".toml");
    if (is_file(level + ".toml")) return level + ".toml";
    throw ContentError(level + ":1:1: no such file, and " +
                       ai::unknown_name("level", level, names));
}

std::shared_ptr<const Content> Library::level(const std::string& level) {
    const fs::path file = find(level);
    std::error_code unresolved;
    const fs::path real = fs::canonical(file, unresolved);
    auto& content = levels_[unresolved ? file : real];
    if (!content) content = std::make_shared<const Content>(read_level(read_toml(file), assets_));
    return content;
}

BrainId Library::pilot(const std::string& name, const std::string& flag) const {
    const std::vector<std::string> names = assets_.pilot_names();
    if (!ai::find_name(names, name))
        throw UsageError(flag + ": " + ai::unknown_name("pilot", name, names));
    return *assets_.brains.find(name);
}

}  // namespace toroids

#include "app/library.hpp"

#include <SDL.h>

#include "app/options.hpp"
#include "brains/think.hpp"

namespace toroids {
namespace {

namespace fs = std::filesystem;

// Where it is installed; or else the nearest folder above the executable that holds the game's
// data.
fs::path find_root() {
    const std::unique_ptr<char, void (*)(void*)> made(SDL_GetBasePath(), SDL_free);
    const fs::path base = made ? made.get() : "";
    std::error_code unreadable;
    const auto holds_data = [&](const fs::path& folder) {
        return fs::exists(folder / "assets/rules.toml", unreadable) &&
               fs::exists(folder / "levels", unreadable);
    };
    fs::path installed = (base / TOROIDS_DATA_FROM_BIN).lexically_normal();
    if (holds_data(installed)) return installed;
    for (fs::path folder = base; folder.has_relative_path(); folder = folder.parent_path()) {
        if (holds_data(folder)) return folder;
    }
    throw std::runtime_error("the game's assets and levels are neither in " + installed.string() +
                             " nor in a folder above the program; install it again");
}

struct Listing {
    std::vector<std::string> names;
    std::vector<fs::path> files;

    Listing& add(const fs::path& folder, const std::string& prefix = "") {
        for (const fs::path& file : toml_files(folder)) {
            names.push_back(prefix +
                            file.lexically_relative(folder).replace_extension().generic_string());
            files.push_back(file);
        }
        return *this;
    }
};

constexpr const char* own_prefix = "mine/";

}  // namespace

Library::Library(const std::optional<fs::path>& assets, const fs::path& data)
    : root_(find_root()),
      own_(data / "levels"),
      assets_(load_assets(assets.value_or(root_ / "assets"), vocabulary())) {}

std::vector<std::string> Library::level_names() const {
    return Listing().add(root_ / "levels").names;
}

std::vector<std::string> Library::own_level_names() const {
    return Listing().add(own_, own_prefix).names;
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
    const auto [names, files] = Listing().add(root_ / "levels").add(own_, own_prefix);
    // The user's folder may hold two names that differ only in letter case.
    if (const auto same = std::ranges::find(names, level); same != names.end())
        return files[static_cast<std::size_t>(same - names.begin())];
    if (const auto index = ai::find_name(names, level)) return files[*index];
    if (is_file(level + ".toml")) return level + ".toml";
    if (ai::find_name(names, own_prefix + level))
        throw ContentError(level + ":1:1: no such file; did you mean '" + own_prefix + level +
                           "'?");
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

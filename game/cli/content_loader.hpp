// Finds and loads what ships with the game, wherever it is installed or started from, and the
// levels in the user's data folder.
#pragma once

#include <filesystem>
#include <map>
#include <memory>

#include "client/saves/save_store.hpp"
#include "content/levels/level_def.hpp"
#include "platform/environment.hpp"

namespace toroids {

struct LevelFile {
    std::string name;
    std::filesystem::path file;
};

/// One spelling for each file. A path that leads nowhere is left as it is.
std::filesystem::path real_path(const std::filesystem::path& path);

class ContentLoader {
public:
    /// Loads the shipped assets, with the folder `assets` laid over them. Throws ContentError.
    explicit ContentLoader(const std::optional<std::filesystem::path>& assets = std::nullopt,
                           std::filesystem::path data = platform::user_data_folder());

    const Assets& assets() const { return assets_; }

    /// Another folder, laid over the shipped assets. Its stray files are among its warnings.
    Assets load_assets_in(const std::filesystem::path& folder) const;

    /// The same folders, as they now stand. Throws ContentError.
    ContentLoader reread() const { return ContentLoader(assets_.sources->folder, data_); }

    /// "campaign/01", "endless", in the order that a person would sort them.
    std::vector<LevelFile> shipped_levels() const;
    /// The user's, likewise: "mine/first".
    std::vector<LevelFile> own_levels() const;
    /// Both, the shipped ones first.
    std::vector<LevelFile> levels() const;
    std::filesystem::path own_folder() const { return data_ / "levels"; }

    /// Those of its assets and its levels, as the folders now stand.
    std::vector<std::filesystem::path> files() const;
    /// A path, or the name of a level of either kind. Throws ContentError.
    std::filesystem::path find(const std::string& level) const;

    /// Asking twice for one file gives the same pointer. Throws ContentError.
    std::shared_ptr<const GameContent> load(const std::filesystem::path& file);
    std::shared_ptr<const GameContent> level(const std::string& level) { return load(find(level)); }

    /// Throws a UsageError that names `flag`.
    BrainId pilot(const std::string& name, const std::string& flag = "--pilot") const;

private:
    std::filesystem::path root_;
    std::filesystem::path data_;
    Assets assets_;
    std::map<std::filesystem::path, std::shared_ptr<const GameContent>> levels_;
};

}  // namespace toroids

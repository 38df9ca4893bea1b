// Finds and loads what ships with the game, wherever it is installed or started from, and the
// levels in the user's data folder.
#pragma once

#include <filesystem>
#include <map>
#include <memory>

#include "content/level.hpp"
#include "store/store.hpp"

namespace toroids {

class Library {
public:
    /// Loads the shipped assets, or those in `assets`. Throws ContentError.
    explicit Library(const std::optional<std::filesystem::path>& assets = std::nullopt,
                     const std::filesystem::path& data = Store::expected_folder());

    const Assets& assets() const { return assets_; }

    /// Every shipped level, sorted: "campaign/01", "endless".
    std::vector<std::string> level_names() const;

    /// The user's, likewise: "mine/first".
    std::vector<std::string> own_level_names() const;
    const std::filesystem::path& own_folder() const { return own_; }

    /// Those of its assets and its levels, as the folders now stand.
    std::vector<std::filesystem::path> files() const;
    /// A path, or the name of a level of either kind. Throws ContentError.
    std::filesystem::path find(const std::string& level) const;

    /// Asking twice for one file gives the same pointer.
    std::shared_ptr<const Content> level(const std::string& level);

    /// Throws a UsageError that names `flag`.
    BrainId pilot(const std::string& name, const std::string& flag = "--pilot") const;

private:
    std::filesystem::path root_;
    std::filesystem::path own_;
    Assets assets_;
    std::map<std::filesystem::path, std::shared_ptr<const Content>> levels_;
};

}  // namespace toroids

// Finds and loads what ships with the game, wherever the game is started from.
#pragma once

#include <filesystem>
#include <map>
#include <memory>

#include "content/level.hpp"

namespace toroids {

class Library {
public:
    /// Loads the shipped assets, or those in `assets`. Throws ContentError.
    explicit Library(const std::optional<std::filesystem::path>& assets = std::nullopt);

    const Assets& assets() const { return assets_; }

    /// Every shipped level, sorted: "campaign/01", "endless".
    std::vector<std::string> level_names() const;

    /// Those of its assets and its levels, as the folders now stand.
    std::vector<std::filesystem::path> files() const;
    /// A path, or the name of a shipped level. Throws ContentError.
    std::filesystem::path find(const std::string& level) const;

    /// Asking twice for one file gives the same pointer.
    std::shared_ptr<const Content> level(const std::string& level);

    /// Throws a UsageError that names `flag`.
    BrainId pilot(const std::string& name, const std::string& flag = "--pilot") const;

private:
    std::filesystem::path root_;
    Assets assets_;
    std::map<std::filesystem::path, std::shared_ptr<const Content>> levels_;
};

}  // namespace toroids

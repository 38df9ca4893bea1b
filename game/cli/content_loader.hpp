// Finds and loads the shipped assets and levels, wherever the game is installed or started from,
// the mods, and the levels in the user's data folder.
#pragma once

#include <filesystem>
#include <map>
#include <memory>

#include "cli/cli_options.hpp"
#include "client/saves/save_store.hpp"
#include "content/levels/level_def.hpp"
#include "content/mods/known_mod.hpp"
#include "expedition/level_variants.hpp"
#include "expedition/run.hpp"
#include "platform/environment.hpp"

namespace toroids {

struct LevelFile {
    std::string name;
    std::filesystem::path file;
};

/// Returns the canonical path, or `path` unchanged if it cannot be resolved.
std::filesystem::path real_path(const std::filesystem::path& path);

/// Returns the folder that holds the game's own assets, levels and mods. Throws std::runtime_error.
std::filesystem::path find_data_root();

class ContentLoader {
public:
    /// Loads the shipped assets, with the folder `assets` laid over them, and then the mods. A mod
    /// that is broken is skipped, and its error is among the assets' warnings. Throws ContentError.
    explicit ContentLoader(const std::optional<std::filesystem::path>& assets = std::nullopt,
                           std::filesystem::path user_data = platform::user_data_folder(),
                           ModOptions mods = {.uses_installed = false});
    /// Loads what a command line asks for with --assets, --mod and --no-mods.
    static ContentLoader for_command(
        const CliOptions& options, std::filesystem::path user_data = platform::user_data_folder());

    const Assets& assets() const { return assets_; }

    /// Returns every mod that was found, on or off, in stack order.
    const std::vector<KnownMod>& mods() const { return mods_; }
    /// Whether the mod came with the game, even if the command line names it.
    bool is_shipped(const ModDef& mod) const {
        return real_path(mod.folder).parent_path() == real_path(root_ / "mods");
    }
    /// Returns the folder in which the user installs mods. It may not exist.
    std::filesystem::path mods_folder() const { return user_data_folder_ / "mods"; }
    /// Saves which mods are on, and their order. Leave out those of the command line. Saved entries
    /// for other mods are kept. This loader does not change: reread() or HotReloader applies the
    /// list. Throws std::runtime_error.
    void save_mod_list(std::span<const ModSwitch> list) const;

    /// Loads `folder` laid over the shipped assets. The result's warnings include stray files.
    Assets load_assets_in(const std::filesystem::path& folder) const;

    /// Returns a new loader that has read the same files again. Throws ContentError, also if a mod
    /// that this loader uses has broken while the same mods are on.
    ContentLoader reread() const;

    /// Returns levels with names such as "campaign/01" and "endless", in natural sort order.
    std::vector<LevelFile> shipped_levels() const;
    /// Returns the user's levels, with names such as "mine/first", in natural sort order.
    std::vector<LevelFile> user_levels() const;
    /// Returns the levels of the mod with this id, with names such as "owl/roost" and
    /// "owl/campaign/01", in natural sort order. A mod that is not in use has none.
    std::vector<LevelFile> mod_levels(const std::string& id) const;
    /// Returns the shipped levels, then those of each mod in use, then the user's.
    std::vector<LevelFile> levels() const;
    std::filesystem::path user_levels_folder() const { return user_data_folder_ / "levels"; }

    /// Lists the files that reread() depends on, as they now are on disk: those of the assets, the
    /// mods and the pilots, the shipped levels, and the list of mods.
    std::vector<std::filesystem::path> files() const;
    /// Resolves a path, or the name of a level, to a file. Throws ContentError.
    std::filesystem::path find(const std::string& level) const;

    /// Levels are cached, so loading a file twice gives the same pointer. Throws ContentError.
    std::shared_ptr<const GameContent> load(const std::filesystem::path& file);
    std::shared_ptr<const GameContent> level(const std::string& level) { return load(find(level)); }

    /// Reads the Expedition's definitions on first use. Throws ContentError.
    std::shared_ptr<const ExpeditionDef> expedition();

    /// These two apply --hull, --rank, --daily and --arena. They throw UsageError for an unknown
    /// name.
    RunSetup run_setup(const CliOptions& options, std::uint64_t seed, const Settings& settings);
    LevelVariant level_variant(const CliOptions& options, std::uint64_t seed);

    /// Loads a level, with the hull and the arena that the options ask for, if any.
    std::shared_ptr<const GameContent> load_with_variant(const std::filesystem::path& file,
                                                         const CliOptions& options,
                                                         std::uint64_t seed);

    /// Adds a pilot's brain to the assets, unless it is there. A level that was loaded earlier
    /// lacks it. Throws ContentError.
    BrainId load_pilot(const std::filesystem::path& file);

private:
    Assets load_assets_and_mods(const std::filesystem::path& folder);
    Assets load_unmodded(const std::filesystem::path& folder) const;
    std::string missing_mod_advice(const std::filesystem::path& file, const TomlNode& level) const;
    const std::string& text_of(const std::filesystem::path& file);

    std::filesystem::path root_;
    std::filesystem::path user_data_folder_;
    ModOptions mod_options_;
    std::vector<KnownMod> mods_;
    Assets assets_;
    std::vector<std::pair<std::filesystem::path, BrainId>> pilot_files_;
    // Copies of a loader share the texts of levels and pilots, so each file is read only once.
    std::shared_ptr<std::map<std::filesystem::path, std::string>> file_texts_ =
        std::make_shared<std::map<std::filesystem::path, std::string>>();
    std::shared_ptr<const ExpeditionDef> expedition_;
    std::map<std::filesystem::path, std::shared_ptr<const GameContent>> level_cache_;
};

}  // namespace toroids

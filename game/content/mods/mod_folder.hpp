// Reads a mod from its folder. A mod is data, so nothing outside the folder is ever opened.
#pragma once

#include <optional>

#include "content/asset_sources.hpp"

namespace toroids {

inline constexpr const char* mod_file_name = "mod.toml";
/// A mod's changes to the Endless level. The assets have no file of this name.
inline constexpr const char* endless_file_name = "endless.toml";

/// The extension may be in any letter case.
bool has_toml_extension(const std::filesystem::path& file);

/// Whether the folder has a mod.toml, even one that was saved under a common wrong name.
bool is_mod_folder(const std::filesystem::path& folder);

/// Returns the folder of the mod that `path` is, or that it is a part of.
std::optional<std::filesystem::path> enclosing_mod_folder(const std::filesystem::path& path);

/// Returns every file in a mod's folder that is not hidden, sorted, and opens none. Throws
/// ContentError past a limit, and for a .toml file or a folder that is not really in the mod.
std::vector<std::filesystem::path> list_mod_files(const std::filesystem::path& folder);

/// `id` is the mod's id unless the file gives one. Both functions throw ContentError.
ModDef read_mod_def(const TomlNode& root, const std::string& id,
                    const std::filesystem::path& folder);
ModDef read_mod_def(const std::string& id, const std::filesystem::path& folder);

/// Whether the game reads the file of a mod that has this name, such as "ships/owl.toml", as an
/// asset over `base`.
bool is_mod_asset(const std::string& name, const AssetSources& base);

/// Reads mod.toml and the mod's assets, but not its levels. Their names are relative to the folder.
/// Throws ContentError.
std::vector<ContentSourceFile> read_mod_files(const std::filesystem::path& folder,
                                              const AssetSources& base);

}  // namespace toroids

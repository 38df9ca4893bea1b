// Finds the mods that ship, those in the user's data folder and those of the command line, and puts
// them in stack order.
#pragma once

#include "cli/cli_options.hpp"
#include "content/mods/known_mod.hpp"

namespace toroids {

/// Returns the folders of the mods in a folder of mods, sorted, and any archives that lie there.
std::vector<std::filesystem::path> installed_mod_paths(const std::filesystem::path& folder);

/// `root` holds the game's own data, and `saved` is the user's list. Of each mod, only mod.toml is
/// read. Throws ContentError if --mod names nothing.
std::vector<KnownMod> find_mods(const std::filesystem::path& root,
                                const std::filesystem::path& mods_folder,
                                std::span<const ModSwitch> saved, const ModOptions& options);

/// Returns the mod with that id or name, or null. Of several, it prefers one that is on, and then
/// one that has it as its id.
const KnownMod* find_known_mod(std::span<const KnownMod> mods, std::string_view id_or_name);

/// Returns the mod in that folder, by whichever path, or null.
const KnownMod* find_mod_in_folder(std::span<const KnownMod> mods,
                                   const std::filesystem::path& folder);

/// Returns the last name in a folder's path, even if the path is "." or ends in a slash.
std::string folder_name(const std::filesystem::path& folder);

}  // namespace toroids

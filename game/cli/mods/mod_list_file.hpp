// The user's mods.toml, which says which mods are on, and in what order they stack.
#pragma once

#include <filesystem>
#include <span>

#include "content/error.hpp"
#include "content/mods/known_mod.hpp"

namespace toroids {

inline constexpr const char* mod_list_file_name = "mods.toml";

struct SavedModList {
    std::vector<ModSwitch> entries;  ///< Those that could be read.
    ContentWarnings faults;
};

/// A missing file is an empty list.
SavedModList read_mod_list(const std::filesystem::path& file);

/// Replaces the file atomically. Its entries for mods that `list` lacks keep their places, and a
/// damaged file is first copied beside it. Throws std::runtime_error.
void write_mod_list(const std::filesystem::path& file, std::span<const ModSwitch> list);

}  // namespace toroids

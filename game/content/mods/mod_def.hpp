// What a mod says about itself, in its mod.toml. docs/mods.md describes mods.
#pragma once

#include <filesystem>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace toroids {

struct ModDef {
    std::string id;  ///< The name of the mod's folder. The names of its levels begin with it.
    std::string name;
    std::string about;
    std::string version;
    std::string author;
    std::vector<std::string> needs;  ///< The ids or names of the mods that this one builds on.
    std::filesystem::path folder;

    /// Whether `id_or_name` is the mod's id or its name, in any letter case.
    bool is_called(std::string_view id_or_name) const;
};

/// Returns the mod with that id, or else the first with that name, or else null.
const ModDef* find_mod(std::span<const ModDef> mods, std::string_view id_or_name);

}  // namespace toroids

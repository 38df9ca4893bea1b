// Stacks the files of barks. A file's `when` applies to all of its barks, so a mod's file is read
// beside any other that has its name. Only a bark that the assets' file has too is merged into it.
#pragma once

#include <optional>

#include "content/asset_sources.hpp"
#include "content/mods/toml_merge.hpp"

namespace toroids {

struct StackedBarkFiles {
    std::optional<TomlNode> from_assets;  ///< Empty if there is none, or a mod has replaced it.
    std::vector<TomlNode> from_mods;      ///< In the order of mods_in_id_order().
    std::vector<OverwrittenValue> overwritten;
};

/// Returns the files with this name that are in use. A file with `replace = true` replaces all
/// those before it. Throws ContentError.
StackedBarkFiles parse_bark_files(const AssetSources& sources, const std::string& name);

}  // namespace toroids

// Explains an error that may come of how a mod's file was merged, rather than of what it says.
#pragma once

#include "content/asset_sources.hpp"

namespace toroids {

/// Returns what to add to `error`, which the mod with these `files` gave over `base`, or nothing.
std::string merge_advice(const std::string& error, const ModDef& mod,
                         std::span<const ContentSourceFile> files, const AssetSources& base);

}  // namespace toroids

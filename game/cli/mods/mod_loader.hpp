// Loads the mods that are on, and skips those that are broken.
//
// All the mods are tried together first. Only if that fails is the list split in halves, again and
// again, to find each mod that does not load over the good ones before it.
#pragma once

#include <functional>

#include "content/assets.hpp"
#include "content/mods/known_mod.hpp"

namespace toroids {

/// What the mods are stacked over.
struct ModBase {
    AssetSources sources;
    std::function<Assets()> load;  ///< Loads it alone. Called only if some mod is broken.
    std::vector<std::filesystem::path> levels;  ///< A mod that stops one loading is broken.
};

/// Returns the assets with every mod that is on and works, and sets each mod's error and conflicts.
/// Throws ContentError only if the base is at fault.
Assets load_with_mods(const ModBase& base, std::span<KnownMod> mods);

/// Returns a line for each mod that is on but was skipped, with its error.
ContentWarnings skipped_mod_warnings(std::span<const KnownMod> mods);

}  // namespace toroids

// Finds stray files: content files in places where the game never reads them.
#pragma once

#include <filesystem>

#include "content/asset_sources.hpp"

namespace toroids {

/// Whether a level in an assets folder is reported as a stray. A level can be played by its path
/// from anywhere, so it is a stray only when checking what the game finds by itself.
enum class MisplacedLevelPolicy : std::uint8_t { Allowed, Reported };

ContentWarnings strays_in_assets(const std::filesystem::path& folder, MisplacedLevelPolicy levels);
/// The mod may be broken, and so not among those of `sources`.
ContentWarnings strays_in_mod(const ModDef& mod, const AssetSources& sources);
/// `folder` is the folder that holds the user's saves and levels.
ContentWarnings strays_in_user_data(const std::filesystem::path& folder);

}  // namespace toroids

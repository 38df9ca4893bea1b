// Finds files that lie where the game never reads them.
#pragma once

#include <filesystem>

#include "content/error.hpp"

namespace toroids {

/// A level can be played by its path from anywhere, so it is astray only if the question is where
/// the game looks by itself.
enum class StrayLevels : std::uint8_t { Allowed, Named };

Warnings strays_in_assets(const std::filesystem::path& folder, StrayLevels levels);
/// The folder that holds the user's saves and levels.
Warnings strays_in_user_data(const std::filesystem::path& folder);

}  // namespace toroids

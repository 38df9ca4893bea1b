// Finds what the level editor can open, and where it can save.
#pragma once

#include "cli/content_loader.hpp"
#include "client/screens/editor/editor_library.hpp"

namespace toroids {

EditorLibrary make_editor_library(const ContentLoader& loader);

/// Resolves the argument of `toroids edit`. A path that ends in .toml need not exist. Throws
/// ContentError.
LevelToEdit find_level_to_edit(const ContentLoader& loader, const std::string& level);

}  // namespace toroids

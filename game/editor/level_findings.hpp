// Runs `check` on the level that is being edited, and finds where on the map each message belongs.
#pragma once

#include "editor/level_document.hpp"

namespace toroids::editor {

struct Finding {
    std::string message;  ///< Without the file and the position.
    bool is_error = false;
    std::size_t line = 1;
    std::optional<TomlPath> item;
    std::optional<Vec2> at;
};

struct LevelFindings {
    /// Reading stops at an error, so there are either warnings or one error.
    std::vector<Finding> findings;
    /// The parts of the arena that the player can never reach, as rectangles.
    std::vector<ai::Box> unreachable;
};

LevelFindings check_level(const LevelDocument& level);

}  // namespace toroids::editor

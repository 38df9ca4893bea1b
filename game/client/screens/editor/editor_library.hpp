// What the level editor is given: the assets, the levels that it can open, and where it can save.
#pragma once

#include "content/assets.hpp"

namespace toroids {

struct LevelToEdit {
    std::string name;  ///< Such as "mine/first".
    std::filesystem::path file;
    bool is_shipped = false;
};

struct EditorLibrary {
    struct Folder {
        std::string name;
        std::filesystem::path path;
    };

    std::shared_ptr<const Assets> assets;  ///< No level's overrides have been applied to them.
    std::vector<LevelToEdit> levels;
    std::vector<Folder> folders;  ///< The user's levels, and then each mod's. It is not empty.

    /// Returns the entry of `levels` that has this file, or else a new one.
    LevelToEdit entry_for(const std::filesystem::path& file) const {
        const auto found = std::ranges::find(levels, file, &LevelToEdit::file);
        return found == levels.end() ? LevelToEdit{file.string(), file} : *found;
    }
};

}  // namespace toroids

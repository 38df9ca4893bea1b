// Keeps a copy of a level's unsaved text, so that it survives a crash.
//
// Each running editor locks one numbered file in the folder. A file that nobody has locked was left
// by an editor that did not close. It is the level's text, under a comment that names its file.
#pragma once

#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "platform/files.hpp"

namespace toroids::editor {

struct UnsavedLevel {
    std::filesystem::path
        file;  ///< The level's own file, or only a name if it has never been saved.
    std::string
        saved_hash;  ///< Identifies the text that the file had when it was last read or saved.
    std::string text;
};

class RecoveryStore {
public:
    struct Leftover {
        std::filesystem::path copy;
        UnsavedLevel level;
    };

    /// With no folder, nothing is kept.
    explicit RecoveryStore(std::optional<std::filesystem::path> folder)
        : folder_(std::move(folder)) {}

    /// Replaces this editor's copy. Returns the cause of a failure.
    [[nodiscard]] std::error_code keep(const UnsavedLevel& level);
    /// Deletes this editor's copy.
    void clear();

    /// Throws ContentError if one cannot be read.
    std::vector<Leftover> leftovers() const;
    /// Makes a leftover this editor's copy, in place of any other.
    void adopt(const Leftover& leftover);
    static void discard(const Leftover& leftover);

private:
    std::optional<std::filesystem::path> folder_;
    std::filesystem::path copy_;  // Empty until a copy is kept.
    std::unique_ptr<platform::FileLock> lock_;
};

}  // namespace toroids::editor

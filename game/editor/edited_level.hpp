// Ties the level that is being edited to its file: opening, saving, noticing that another program
// has changed the file, and keeping a copy of unsaved work.
#pragma once

#include "editor/level_document.hpp"
#include "editor/recovery_store.hpp"

namespace toroids::editor {

/// The methods that read or write a file throw ContentError, and then leave all as it was.
class EditedLevel {
public:
    /// Starts with a new level. `recovery_folder` is for the RecoveryStore.
    EditedLevel(std::shared_ptr<const Assets> assets,
                std::optional<std::filesystem::path> recovery_folder);

    LevelDocument& document() { return document_; }
    const LevelDocument& document() const { return document_; }
    /// Empty until the level has a file of its own.
    const std::optional<std::filesystem::path>& file() const { return file_; }
    /// The file's name without its extension, or a name to suggest for it.
    const std::string& name() const { return name_; }
    bool has_unsaved_work() const { return document_.text() != saved_text_; }

    // These replace the level, and drop any unsaved work.
    void start_new();
    /// A file that does not exist yet opens as a new level, which saving will write there.
    void open(const std::filesystem::path& file);
    /// Opens text that has no file, such as a copy of a shipped level.
    void open_copy(const std::string& name, const std::string& text);
    void recover(const RecoveryStore::Leftover& leftover);

    /// Takes in the file's text, as an edit that can be undone.
    void revert();
    /// The level goes on under another name, and saving no longer writes to its file.
    void detach(const std::string& name);

    /// Whether saving to `file` would replace text that this editor has not read.
    bool would_overwrite(const std::filesystem::path& file) const;
    void save_as(const std::filesystem::path& file);

    /// If another program has changed the file and there is no unsaved work, takes in its text as
    /// an edit that can be undone. Returns true if it did.
    bool reload_if_changed();
    void update_recovery_copy();
    RecoveryStore& recovery() { return recovery_; }

private:
    void replace(TomlDocument toml, const std::string& name,
                 std::optional<std::filesystem::path> file);

    LevelDocument document_;
    std::optional<std::filesystem::path> file_;
    std::string name_;
    std::string saved_text_;
    RecoveryStore recovery_;
    std::optional<std::string> copied_text_;  // What the recovery copy holds, if there is one.
};

}  // namespace toroids::editor

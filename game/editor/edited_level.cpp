#include "editor/edited_level.hpp"

#include <fmt/format.h>

namespace toroids::editor {
namespace {

constexpr const char* new_level_text = "format = 1\n\n[player]\nat = [300, 540]\n";

std::string hash_text(const std::string& text) {
    return std::to_string(std::hash<std::string>{}(text));
}

bool is_on_disk(const std::filesystem::path& file) {
    std::error_code ignored;  // Reading or writing the file reports the cause.
    return std::filesystem::exists(file, ignored);
}

}  // namespace

EditedLevel::EditedLevel(std::shared_ptr<const Assets> assets,
                         std::optional<std::filesystem::path> recovery_folder)
    : document_(TomlDocument(""), std::move(assets)), recovery_(std::move(recovery_folder)) {
    start_new();
}

void EditedLevel::replace(TomlDocument toml, const std::string& name,
                          std::optional<std::filesystem::path> file) {
    saved_text_ = toml.text();
    document_.start_again(std::move(toml));
    name_ = name;
    file_ = std::move(file);
    update_recovery_copy();
}

void EditedLevel::start_new() { open_copy("untitled", new_level_text); }

void EditedLevel::open(const std::filesystem::path& file) {
    replace(TomlDocument(is_on_disk(file) ? read_text(file) : new_level_text, file.string()),
            file.stem().string(), std::filesystem::absolute(file));
}

void EditedLevel::open_copy(const std::string& name, const std::string& text) {
    replace(TomlDocument(text, name), name, std::nullopt);
}

void EditedLevel::recover(const RecoveryStore::Leftover& leftover) {
    const UnsavedLevel& unsaved = leftover.level;
    const bool has_file = unsaved.file.is_absolute();
    open_copy((has_file ? unsaved.file.stem() : unsaved.file).string(), new_level_text);
    // Unless the file is still the one that the work began from, saving asks before it replaces it.
    saved_text_.clear();
    if (has_file) file_ = unsaved.file;
    if (has_file && is_on_disk(*file_)) {
        if (const std::string text = read_text(*file_); hash_text(text) == unsaved.saved_hash) {
            saved_text_ = text;
            document_.set_text(text);
        }
    }
    document_.set_text(unsaved.text);
    recovery_.adopt(leftover);
    copied_text_ = unsaved.text;
}

void EditedLevel::revert() {
    saved_text_ = read_text(file_.value());
    document_.set_text(saved_text_);
}

void EditedLevel::detach(const std::string& name) {
    name_ = name;
    file_.reset();
}

bool EditedLevel::would_overwrite(const std::filesystem::path& file) const {
    return is_on_disk(file) &&
           (std::filesystem::absolute(file) != file_ || read_text(file) != saved_text_);
}

void EditedLevel::save_as(const std::filesystem::path& file) {
    document_.require_no_draft();  // The editor could not open that file again.
    const std::filesystem::path target = std::filesystem::absolute(file);
    const std::string text = document_.text();
    std::error_code error;
    std::filesystem::create_directories(target.parent_path(), error);
    if (!error) error = platform::replace_atomically(target, text);
    if (error)
        throw ContentError(fmt::format("Cannot save {}: {}.", target.string(), error.message()));
    file_ = target;
    name_ = target.stem().string();
    saved_text_ = text;
    update_recovery_copy();
}

bool EditedLevel::reload_if_changed() {
    if (!file_ || has_unsaved_work() || !would_overwrite(*file_)) return false;
    revert();
    return true;
}

void EditedLevel::update_recovery_copy() {
    const std::optional<std::string> wanted =
        has_unsaved_work() ? std::optional(document_.text()) : std::nullopt;
    if (wanted == copied_text_) return;
    if (!wanted) {
        recovery_.clear();
    } else if (const std::error_code error =
                   recovery_.keep({file_.value_or(name_), hash_text(saved_text_), *wanted})) {
        throw ContentError("Cannot keep a copy of your unsaved work: " + error.message() +
                           ". Save soon.");
    }
    copied_text_ = wanted;
}

}  // namespace toroids::editor

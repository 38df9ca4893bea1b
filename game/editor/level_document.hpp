// The level that is being edited: its text, its items, the selection, and the history for undo.
#pragma once

#include <deque>

#include "editor/map_items.hpp"
#include "editor/toml/toml_document.hpp"

namespace toroids::editor {

/// Identifies one drag, or one spell of typing in a field.
enum class GestureId : std::uint32_t { None = 0, Pointer = UINT32_MAX };

class LevelDocument {
public:
    using Change = std::function<void(TomlDocument&)>;

    /// Text that has been typed, and is not yet valid TOML. While there is a draft, all else shows
    /// the last valid text, and edit() refuses.
    struct Draft {
        std::string text;
        std::string error;
    };

    LevelDocument(TomlDocument toml, std::shared_ptr<const Assets> assets);

    const TomlDocument& toml() const { return toml_; }
    const std::optional<Draft>& draft() const { return draft_; }
    std::string text() const { return draft_ ? draft_->text : toml_.text(); }
    const TomlNode& root() const { return toml_.root(); }
    const Assets& assets() const { return *assets_; }
    const ArenaPlane& plane() const { return plane_; }
    std::span<const MapItem> items() const { return items_; }
    /// Returns null if no item has that path.
    const MapItem* item(const TomlPath& path) const;
    /// Goes up whenever the text or the assets change.
    std::size_t revision() const { return revision_; }

    void replace_assets(std::shared_ptr<const Assets> assets);
    /// Replaces the level, and forgets the selection and the history.
    void start_again(TomlDocument toml);

    /// Applies `change` as one step of the history, unless it changes nothing. If it throws
    /// ContentError, nothing changes.
    ///
    /// A change of the gesture that is under way replaces that gesture's last change: it is applied
    /// to the text as it was before the gesture.
    void edit(const Change& change, GestureId gesture = GestureId::None);
    /// Replaces the whole text as edit() would, or else makes it the draft.
    void set_text(const std::string& text, GestureId gesture = GestureId::None);
    /// Throws ContentError if there is a draft.
    void require_no_draft() const;
    void end_gesture();
    /// Takes back the changes of the gesture that is under way.
    void cancel_gesture();
    GestureId gesture() const { return gesture_; }

    bool can_undo() const { return draft_ || !undo_steps_.empty(); }
    bool can_redo() const { return !draft_ && !redo_steps_.empty(); }
    /// If there is a draft, this only discards it.
    void undo();
    void redo();

    const std::vector<TomlPath>& selection() const { return selection_; }
    bool is_selected(const TomlPath& path) const;
    std::vector<MapItem> selected_items() const;
    /// Returns null unless exactly one item is selected.
    const MapItem* lone_selected_item() const {
        return selection_.size() == 1 ? item(selection_.front()) : nullptr;
    }
    void select(std::vector<TomlPath> paths);
    void toggle_selected(const TomlPath& path);

private:
    struct HistoryStep {
        std::string text;
        std::vector<TomlPath> selection;
    };
    struct GestureStart {
        TomlDocument toml;
        HistoryStep step;
    };

    void replace_toml(TomlDocument toml);
    void step_through_history(std::deque<HistoryStep>& from, std::deque<HistoryStep>& to);

    TomlDocument toml_;
    std::optional<Draft> draft_;
    std::shared_ptr<const Assets> assets_;
    ArenaPlane plane_;
    std::vector<MapItem> items_;
    std::size_t revision_ = 0;
    std::vector<TomlPath> selection_;  // Sorted.
    std::deque<HistoryStep> undo_steps_;
    std::deque<HistoryStep> redo_steps_;
    GestureId gesture_ = GestureId::None;
    std::optional<GestureStart> gesture_start_;
};

}  // namespace toroids::editor

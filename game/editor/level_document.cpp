#include "editor/level_document.hpp"

#include <utility>

namespace toroids::editor {
namespace {

constexpr std::size_t max_undo_steps = 500;

}  // namespace

LevelDocument::LevelDocument(TomlDocument toml, std::shared_ptr<const Assets> assets)
    : toml_(std::move(toml)),
      assets_(std::move(assets)),
      plane_(ArenaPlane::of(root())),
      items_(read_map_items(root(), *assets_)) {}

const MapItem* LevelDocument::item(const TomlPath& path) const {
    const auto found = std::ranges::find(items_, path, &MapItem::path);
    return found == items_.end() ? nullptr : &*found;
}

void LevelDocument::replace_assets(std::shared_ptr<const Assets> assets) {
    assets_ = std::move(assets);
    replace_toml(toml_);
}

void LevelDocument::start_again(TomlDocument toml) {
    end_gesture();
    draft_.reset();
    undo_steps_.clear();
    redo_steps_.clear();
    selection_.clear();
    replace_toml(std::move(toml));
}

void LevelDocument::replace_toml(TomlDocument toml) {
    plane_ = ArenaPlane::of(toml.root());  // This throws first, if the text is past a limit.
    toml_ = std::move(toml);
    items_ = read_map_items(root(), *assets_);
    ++revision_;
    std::erase_if(selection_, [&](const TomlPath& path) { return toml_.find(path) == nullptr; });
}

void LevelDocument::edit(const Change& change, GestureId gesture) {
    require_no_draft();
    if (gesture != gesture_) end_gesture();
    GestureStart start = gesture_start_.value_or(GestureStart{toml_, {toml_.text(), selection_}});
    TomlDocument edited = start.toml;
    change(edited);
    if (edited.text() != toml_.text()) replace_toml(std::move(edited));
    gesture_ = gesture;
    gesture_start_ = std::move(start);
    if (gesture == GestureId::None) end_gesture();
}

void LevelDocument::set_text(const std::string& text, GestureId gesture) try {
    draft_.reset();
    edit([&](TomlDocument& toml) { toml = TomlDocument(text, "text"); }, gesture);
    selection_.clear();
} catch (const ContentError& error) {
    draft_ = {text, error.what()};
}

void LevelDocument::require_no_draft() const {
    if (draft_) throw ContentError("The Text tab is not valid TOML. Mend it, or undo, first.");
}

void LevelDocument::end_gesture() {
    gesture_ = GestureId::None;
    std::optional<GestureStart> start = std::exchange(gesture_start_, std::nullopt);
    if (!start || start->step.text == toml_.text()) return;
    redo_steps_.clear();
    undo_steps_.push_back(std::move(start->step));
    if (undo_steps_.size() > max_undo_steps) undo_steps_.pop_front();
}

void LevelDocument::cancel_gesture() {
    if (gesture_start_) {
        selection_ = gesture_start_->step.selection;
        replace_toml(gesture_start_->toml);
    }
    end_gesture();
}

void LevelDocument::undo() {
    if (!std::exchange(draft_, std::nullopt)) step_through_history(undo_steps_, redo_steps_);
}

void LevelDocument::redo() {
    require_no_draft();
    step_through_history(redo_steps_, undo_steps_);
}

void LevelDocument::step_through_history(std::deque<HistoryStep>& from,
                                         std::deque<HistoryStep>& to) {
    end_gesture();
    if (from.empty()) return;
    HistoryStep step = std::move(from.back());
    from.pop_back();
    to.push_back({toml_.text(), std::exchange(selection_, std::move(step.selection))});
    replace_toml(TomlDocument(std::move(step.text)));
}

bool LevelDocument::is_selected(const TomlPath& path) const {
    return std::ranges::binary_search(selection_, path, std::less{});
}

std::vector<MapItem> LevelDocument::selected_items() const {
    std::vector<MapItem> selected;
    std::ranges::copy_if(items_, std::back_inserter(selected),
                         [&](const MapItem& each) { return is_selected(each.path); });
    return selected;
}

void LevelDocument::select(std::vector<TomlPath> paths) {
    selection_ = std::move(paths);
    std::ranges::sort(selection_, std::less{});
    selection_.erase(std::ranges::unique(selection_).begin(), selection_.end());
}

void LevelDocument::toggle_selected(const TomlPath& path) {
    std::vector<TomlPath> paths = selection_;
    if (std::erase(paths, path) == 0) paths.push_back(path);
    select(std::move(paths));
}

}  // namespace toroids::editor

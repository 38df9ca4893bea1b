// Declarations shared by the editor's panels. A panel holds pointers into the level while it is
// laid out, so it queues each change as a command, which runs after the frame.
#pragma once

#include <SDL.h>

#include "client/lab/widgets.hpp"
#include "client/screens/editor/editor_screen.hpp"

namespace toroids::editor {

using namespace lab;  // The editor uses the lab's widgets.

struct EditorPanel;
using EditorCommand = std::function<void(EditorPanel&)>;

/// The modal dialogue that is open, if one is.
struct EditorDialog {
    enum class Kind : std::uint8_t { None, Open, SaveAs, Overwrite, UnsavedWork, Recovery };

    Kind kind = Kind::None;
    EditorCommand next;  ///< Runs once the level has been saved, or its changes dropped.
    EditorLibrary library;
    std::string typed;  ///< A name or a path.
    std::size_t folder = 0;
    std::filesystem::path target;  ///< The file that would be overwritten.
    std::string error;
};

/// What the panels remember from one frame to the next.
struct EditorPanelState {
    EditorDialog dialog;
    EditorDialog::Kind shown_dialog = EditorDialog::Kind::None;
    std::optional<MapPointer> pointer;  ///< Empty unless the mouse is on the map, or drags from it.
};

struct EditorPanel {
    EditorScreen& screen;
    EditorState& state;
    EditorPanelState& ui;
    std::string notice;
    std::vector<EditorCommand> commands;

    LevelDocument& level() const { return state.document(); }
    void edit(LevelDocument::Change change, GestureId gesture = GestureId::None) {
        commands.emplace_back([apply = std::move(change), gesture](EditorPanel& panel) {
            panel.level().edit(apply, gesture);
        });
    }
    /// Where a form puts a new place: near the middle of the view, on the grid.
    Vec2 new_place() const {
        return level().plane().wrapped(level().plane().snapped(state.camera.centre(), state.grid));
    }
};

/// A command of the menus, and its key.
struct EditorAction {
    std::string_view menu;
    const char* name = nullptr;
    const char* shortcut = nullptr;  ///< As the menu shows it.
    SDL_Keycode key = SDLK_UNKNOWN;
    int modifiers = KMOD_NONE;  ///< KMOD_CTRL, KMOD_SHIFT, both or neither.
    void (*run)(EditorPanel&) = nullptr;
    bool (*is_enabled)(const EditorPanel&) = nullptr;  ///< Null means always.

    bool can_run(const EditorPanel& panel) const {
        return is_enabled == nullptr || is_enabled(panel);
    }
};

struct ToolDef {
    MapTool tool;
    SDL_Keycode key = SDLK_UNKNOWN;
    std::string_view help;
    std::string_view heading;  ///< Set for the first tool of a group.
};

// editor_actions.cpp
std::span<const EditorAction> editor_actions();
void duplicate_selection(EditorPanel& panel);
void delete_selection(EditorPanel& panel);
void ask_to_close(EditorPanel& panel);
/// Selects an item, shows its form, and brings `at` into view.
void reveal_item(EditorPanel& panel, const TomlPath& item, std::optional<Vec2> at);

// editor_dialogs.cpp
/// Runs `next` at once if there is no unsaved work, and otherwise asks first.
void after_saving_or_dropping(EditorPanel& panel, EditorCommand next);
void save_level(EditorPanel& panel, EditorCommand next = {});
void open_dialog(EditorPanel& panel, EditorDialog::Kind kind, EditorCommand next = {});
/// Clears what belonged to the level that was open before.
void begin_other_level(EditorPanel& panel);
void show_dialogs(EditorPanel& panel);

// tool_palette.cpp
std::span<const ToolDef> tool_defs();
void show_tool_palette(EditorPanel& panel);

// editor_bars.cpp
void show_editor_menus(EditorPanel& panel);
void show_toolbar(EditorPanel& panel);
void show_status_line(EditorPanel& panel);

// map_view.cpp
void show_map(EditorPanel& panel);

// editor_inspector.cpp
void show_editor_inspector(EditorPanel& panel);

// text_tab.cpp
void show_text_tab(EditorPanel& panel);

// results_panels.cpp
void show_findings(EditorPanel& panel);
void show_seed_results(EditorPanel& panel);

}  // namespace toroids::editor

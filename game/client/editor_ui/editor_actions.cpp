// The table of the editor's commands. The menus and the keys both come from it.
#include <set>

#include "client/editor_ui/editor_panels.hpp"
#include "editor/level_edits.hpp"

namespace toroids::editor {
namespace {

constexpr int ctrl_and_shift = static_cast<int>(KMOD_CTRL) | KMOD_SHIFT;

bool has_selection(const EditorPanel& panel) { return !panel.level().selection().empty(); }

void ask_for_new_level(EditorPanel& panel) {
    after_saving_or_dropping(panel, [](EditorPanel& later) {
        later.state.level.start_new();
        begin_other_level(later);
    });
}

void ask_to_open(EditorPanel& panel) {
    after_saving_or_dropping(
        panel, [](EditorPanel& later) { open_dialog(later, EditorDialog::Kind::Open); });
}

void select_all(EditorPanel& panel) {
    std::vector<TomlPath> paths;
    for (const MapItem& item : panel.level().items()) {
        if (!item.body.empty() || !item.route.empty() || !item.markers.empty())
            paths.push_back(item.path);
    }
    panel.level().select(std::move(paths));
}

std::string selection_as_text(const LevelDocument& level) {
    std::string text = copy_items(level.toml(), level.selection());
    if (text.empty())
        throw ContentError("Select something first. A level has only one player, rival and goal.");
    return text;
}

// Adds and selects the items in `text`. `offset_for` is given their places, and says how far to
// move them.
void add_items(LevelDocument& level, const std::string& text,
               const std::function<Vec2(const Polyline&)>& offset_for) {
    std::vector<TomlPath> added;
    level.edit([&](TomlDocument& toml) {
        added = paste_items(toml, level.assets(), text);
        std::vector<MapItem> items = read_map_items(toml.root(), level.assets());
        const std::set<TomlPath> is_added(added.begin(), added.end());
        std::erase_if(items, [&](const MapItem& item) { return !is_added.contains(item.path); });
        Polyline places;
        for (const MapItem& item : items) {
            for (const ItemPlace& place : item.body) places.push_back(place.at);
        }
        if (!places.empty()) move_items(toml, items, offset_for(places), true);
    });
    level.select(std::move(added));
}

void copy_selection(EditorPanel& panel) {
    ImGui::SetClipboardText(selection_as_text(panel.level()).c_str());
}

void cut_selection(EditorPanel& panel) {
    copy_selection(panel);
    delete_selection(panel);
}

// With the pointer on the map, the items move there by whole squares of the grid.
void paste_clipboard(EditorPanel& panel) {
    const char* text = ImGui::GetClipboardText();
    add_items(panel.level(), text ? text : "", [&](const Polyline& places) {
        const auto [low, high] = bounds_of(places);
        const Vec2 squares = panel.ui.pointer
                                 ? (panel.ui.pointer->at - (low + high) / 2) / panel.state.grid
                                 : Vec2{};
        return Vec2{std::round(squares.x), std::round(squares.y)} * panel.state.grid;
    });
}

void play_from_pointer(EditorPanel& panel, bool is_by_pilot) {
    const Vec2 at = panel.ui.pointer ? panel.ui.pointer->at : panel.state.camera.centre();
    panel.screen.play({is_by_pilot, panel.level().plane().wrapped(at)});
}

constexpr auto actions = std::to_array<EditorAction>({
    {"File", "New", "Ctrl+N", SDLK_n, KMOD_CTRL, ask_for_new_level},
    {"File", "Open...", "Ctrl+O", SDLK_o, KMOD_CTRL, ask_to_open},
    {"File", "Save", "Ctrl+S", SDLK_s, KMOD_CTRL, [](EditorPanel& panel) { save_level(panel); }},
    {"File", "Save as...", "Ctrl+Shift+S", SDLK_s, ctrl_and_shift,
     [](EditorPanel& panel) { open_dialog(panel, EditorDialog::Kind::SaveAs); }},
    {"File", "Revert to the file", "", SDLK_UNKNOWN, KMOD_NONE,
     [](EditorPanel& panel) { panel.state.level.revert(); },
     [](const EditorPanel& panel) { return panel.state.level.file().has_value(); }},
    {"File", "Close the editor", "Ctrl+W", SDLK_w, KMOD_CTRL, ask_to_close},

    {"Edit", "Undo", "Ctrl+Z", SDLK_z, KMOD_CTRL, [](EditorPanel& panel) { panel.level().undo(); },
     [](const EditorPanel& panel) { return panel.level().can_undo(); }},
    {"Edit", "Redo", "Ctrl+Y", SDLK_y, KMOD_CTRL, [](EditorPanel& panel) { panel.level().redo(); },
     [](const EditorPanel& panel) { return panel.level().can_redo(); }},
    {"", "Redo", "Ctrl+Shift+Z", SDLK_z, ctrl_and_shift,
     [](EditorPanel& panel) { panel.level().redo(); }},
    {"Edit", "Select all", "Ctrl+A", SDLK_a, KMOD_CTRL, select_all},
    {"Edit", "Cut", "Ctrl+X", SDLK_x, KMOD_CTRL, cut_selection, has_selection},
    {"Edit", "Copy", "Ctrl+C", SDLK_c, KMOD_CTRL, copy_selection, has_selection},
    {"Edit", "Paste", "Ctrl+V", SDLK_v, KMOD_CTRL, paste_clipboard},
    {"Edit", "Duplicate", "Ctrl+D", SDLK_d, KMOD_CTRL, duplicate_selection, has_selection},
    {"Edit", "Delete", "Del", SDLK_DELETE, KMOD_NONE, delete_selection, has_selection},

    {"View", "Whole arena", "Home", SDLK_HOME, KMOD_NONE,
     [](EditorPanel& panel) { panel.state.camera.show_whole_arena(); }},

    {"Test", "Play", "F5", SDLK_F5, KMOD_NONE, [](EditorPanel& panel) { panel.screen.play({}); }},
    {"Test", "Watch the pilot", "Shift+F5", SDLK_F5, KMOD_SHIFT,
     [](EditorPanel& panel) { panel.screen.play({.is_by_pilot = true}); }},
    {"Test", "Play from the pointer", "F6", SDLK_F6, KMOD_NONE,
     [](EditorPanel& panel) { play_from_pointer(panel, false); }},
    {"Test", "Watch from the pointer", "Shift+F6", SDLK_F6, KMOD_SHIFT,
     [](EditorPanel& panel) { play_from_pointer(panel, true); }},
    {"Test", "Run 20 seeds", "F7", SDLK_F7, KMOD_NONE,
     [](EditorPanel& panel) { panel.screen.run_seeds(); }},
    {"Test", "Clear the results", "Shift+F7", SDLK_F7, KMOD_SHIFT,
     [](EditorPanel& panel) { panel.state.batch.reset(); },
     [](const EditorPanel& panel) { return panel.state.batch.has_value(); }},
});

}  // namespace

std::span<const EditorAction> editor_actions() { return actions; }

// The copies are moved a little, so that they can be seen. A gate moves along its wall.
void duplicate_selection(EditorPanel& panel) {
    const MapItem* lone = panel.level().lone_selected_item();
    const Vec2 offset = lone != nullptr && lone->shape() == ItemShape::Gap
                            ? (lone->outline.back() - lone->outline.front()) * 2
                            : Vec2{1, 1} * std::max(panel.state.grid, 40.0f);
    add_items(panel.level(), selection_as_text(panel.level()),
              [&](const Polyline&) { return offset; });
}

void delete_selection(EditorPanel& panel) {
    LevelDocument& level = panel.level();
    level.edit([&](TomlDocument& toml) { remove_values(toml, level.selection()); });
    level.select({});
}

void ask_to_close(EditorPanel& panel) {
    after_saving_or_dropping(panel, [](EditorPanel& later) { later.screen.leave(); });
}

void reveal_item(EditorPanel& panel, const TomlPath& item, std::optional<Vec2> at) {
    panel.level().select({item});
    panel.state.tab = InspectorTab::Items;
    MapCamera& camera = panel.state.camera;
    if (at && !camera.visible().holds(*at)) camera.look_at(panel.level().plane().wrapped(*at));
}

}  // namespace toroids::editor

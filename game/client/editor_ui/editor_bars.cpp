// The editor's menu bar, the toolbar above the map, and the status line below it.
#include <fmt/format.h>

#include "client/editor_ui/editor_panels.hpp"
#include "client/editor_ui/value_widgets.hpp"

namespace toroids::editor {
namespace {

void show_action_items(EditorPanel& panel, std::string_view menu) {
    for (const EditorAction& action : editor_actions()) {
        if (action.menu == menu &&
            ImGui::MenuItem(action.name, action.shortcut, false, action.can_run(panel)))
            panel.commands.emplace_back(action.run);
    }
    if (menu == "View")
        ImGui::MenuItem("Shade what the player cannot reach", nullptr,
                        &panel.state.shows_unreachable);
}

void show_mouse_help() {
    static constexpr auto rows = std::to_array<std::pair<const char*, const char*>>({
        {"Click", "Select, or place with a tool"},
        {"Shift+click", "Add to the selection, or take from it"},
        {"Double click", "Pick up a wall with its gates, or a ship with its route"},
        {"Drag", "Move the selection or a handle; or select in a box"},
        {"Ctrl+drag", "The same, with no snapping"},
        {"Arrows", "Move the selection by the grid; with Shift, by 1"},
        {"Wheel", "Zoom"},
        {"Right drag", "Pan"},
        {"Esc, right click", "End the wall, put the tool down, or select nothing"},
    });
    show_input_help(rows, 9);
}

void show_action_button(EditorPanel& panel, const char* label, std::string_view name) {
    const EditorAction& action = *std::ranges::find(editor_actions(), name, &EditorAction::name);
    if (ImGui::Button(label)) panel.commands.emplace_back(action.run);
    item_tooltip(fmt::format("{} ({})", action.name, action.shortcut));
    ImGui::SameLine();
}

void show_grid_choice(EditorState& state) {
    static const std::vector<std::string> spacings{"off", "10", "20", "30", "40", "60", "120"};
    ImGui::SameLine(std::max(ImGui::GetCursorPosX(), ImGui::GetWindowWidth() - 8 * em()));
    show_label("Grid");
    const std::string now = state.grid == 1 ? "off" : fmt::format("{}", state.grid);
    if (const auto chosen = choose_name("grid", now, [] { return spacings; }, -1))
        state.grid = *chosen == "off" ? 1 : std::stof(*chosen);
    item_tooltip("Places snap to this grid, except while Ctrl is held");
}

}  // namespace

void show_editor_menus(EditorPanel& panel) {
    if (!ImGui::BeginMainMenuBar()) return;
    for (const char* menu : {"File", "Edit", "View", "Test"})
        submenu(menu, [&] { show_action_items(panel, menu); });
    submenu("Mouse", show_mouse_help);
    const EditedLevel& level = panel.state.level;
    std::string title = level.name() + (level.file() ? ".toml" : " (no file yet)");
    if (const std::string name = as_text(panel.level().root().peek("name")); !name.empty())
        title = name + "  ·  " + title;
    if (level.has_unsaved_work()) title += "  ·  not saved";
    if (show_title_and_close(title, "Close")) panel.commands.emplace_back(ask_to_close);
    ImGui::EndMainMenuBar();
}

void show_toolbar(EditorPanel& panel) {
    show_action_button(panel, "Save", "Save");
    ImGui::SameLine(0, 1.5f * em());
    show_action_button(panel, "Play", "Play");
    show_action_button(panel, "Watch", "Watch the pilot");
    show_action_button(panel, "20 seeds", "Run 20 seeds");
    show_label("with");
    const auto pilots = [&] { return panel.level().assets().pilot_names(); };
    if (const auto chosen = choose_name("pilot", panel.state.pilot, pilots, 6 * em()))
        panel.state.pilot = *chosen;
    item_tooltip("The bot that flies when you watch, and in the 20 seeds");
    ImGui::SameLine();
    show_grid_choice(panel.state);
}

void show_status_line(EditorPanel& panel) {
    const EditorState& state = panel.state;
    std::string text(std::ranges::find(tool_defs(), state.tools.tool(), &ToolDef::tool)->help);
    Colour colour = palette::dim_text;
    if (!state.message.text.empty() || !panel.notice.empty()) {
        text = state.message.text.empty() ? panel.notice : state.message.text;
        colour = state.message.is_error ? palette::danger : palette::gold;
    }
    std::string place;
    if (const auto& pointer = panel.ui.pointer) {
        const Vec2 at = panel.level().plane().wrapped(
            state.tools.placement(panel.level(), *pointer).value_or(pointer->at));
        place = fmt::format("{:.0f}, {:.0f}", at.x, at.y);
    }
    const float room = ImGui::GetContentRegionAvail().x - 6 * em();
    const Vec2 corner =
        from_imgui(ImGui::GetCursorScreenPos()) + Vec2{0, ImGui::GetStyle().FramePadding.y};
    ImGui::Dummy({std::max(room, 1.0f), ImGui::GetFrameHeight()});
    if (text_width(text) > room) item_tooltip(text);
    draw_text_at(corner, shortened(text, room), colour);
    draw_text_at(corner + Vec2{room + 6 * em() - text_width(place), 0}, place, palette::text);
}

}  // namespace toroids::editor

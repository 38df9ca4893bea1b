#include "client/editor_ui/editor_input.hpp"

#include "editor/level_edits.hpp"

namespace toroids::editor {
namespace {

void nudge_selection(EditorPanel& panel, SDL_Keycode key, bool is_fine) {
    const Vec2 step{static_cast<float>(key == SDLK_RIGHT) - static_cast<float>(key == SDLK_LEFT),
                    static_cast<float>(key == SDLK_DOWN) - static_cast<float>(key == SDLK_UP)};
    const std::vector<MapItem> items = panel.level().selected_items();
    panel.level().edit([&](TomlDocument& toml) {
        move_items(toml, items, step * (is_fine ? 1 : panel.state.grid));
    });
}

void press_key(EditorPanel& panel, const SDL_Keysym& key) {
    MapTools& tools = panel.state.tools;
    const int modifiers = ((key.mod & (KMOD_CTRL | KMOD_GUI)) != 0 ? KMOD_CTRL : 0) |
                          ((key.mod & KMOD_SHIFT) != 0 ? KMOD_SHIFT : 0);
    const SDL_Keycode code = key.sym == SDLK_BACKSPACE ? SDLK_DELETE : key.sym;
    if (code == SDLK_ESCAPE || (code == SDLK_RETURN && !tools.unfinished_line().empty()))
        tools.back_out(panel.level());
    if (tools.is_dragging() || code == SDLK_UNKNOWN) return;
    if (code >= SDLK_RIGHT && code <= SDLK_UP) nudge_selection(panel, code, modifiers != 0);
    for (const EditorAction& action : editor_actions()) {
        if (action.key == code && action.modifiers == modifiers && action.can_run(panel))
            action.run(panel);
    }
    for (const ToolDef& tool : tool_defs()) {
        if (tool.key == code && modifiers == 0) tools.choose(panel.level(), tool.tool);
    }
}

}  // namespace

bool EditorInput::queue(const SDL_Event& event) {
    const bool is_mouse = event.type >= SDL_MOUSEMOTION && event.type <= SDL_MOUSEWHEEL;
    if (event.type == SDL_KEYDOWN) return queue_key(event);
    const bool is_for_popup =
        (event.type == SDL_MOUSEBUTTONDOWN || event.type == SDL_MOUSEWHEEL) && has_open_popup();
    // Of a run of moves, only the last matters.
    if (event.type == SDL_MOUSEMOTION && !events_.empty() && events_.back().type == event.type)
        events_.pop_back();
    if ((is_mouse || event.type == SDL_KEYUP) && !is_for_popup) events_.push_back(event);
    return is_mouse && event.type != SDL_MOUSEBUTTONUP;
}

void EditorInput::apply(EditorPanel& panel) {
    const std::vector<TomlPath> selection = panel.level().selection();
    // A key may close the editor, or start a test.
    for (const SDL_Event& event : std::exchange(events_, {})) {
        if (panel.screen.is_on_top()) panel.screen.attempt([&] { apply_event(panel, event); });
    }
    if (selection != panel.level().selection() && panel.state.tab != InspectorTab::Text)
        panel.state.tab = InspectorTab::Items;
}

bool EditorInput::queue_key(const SDL_Event& event) {
    const SDL_Keysym& key = event.key.keysym;
    if (key.sym == SDLK_F11) return false;
    const bool is_saving = key.sym == SDLK_s && (key.mod & (KMOD_CTRL | KMOD_GUI)) != 0;
    const bool is_function_key = key.sym >= SDLK_F1 && key.sym <= SDLK_F12;
    if (key.sym == SDLK_ESCAPE && close_popups()) return true;
    if (has_open_popup() || (ImGui::GetIO().WantTextInput && !is_saving && !is_function_key))
        return true;
    if ((!is_function_key && key.sym != SDLK_ESCAPE) || event.key.repeat == 0)
        events_.push_back(event);
    return true;
}

std::optional<MapPointer> EditorInput::pointer(const EditorPanel& panel) const {
    const bool hovers =
        panel.state.camera.area.holds(mouse_) && !has_open_popup() && !ImGui::IsAnyMouseDown();
    return hovers || panel.state.tools.is_dragging() ? std::optional(pointer_at(panel))
                                                     : std::nullopt;
}

MapPointer EditorInput::pointer_at(const EditorPanel& panel, int clicks) const {
    const MapCamera& camera = panel.state.camera;
    return {.at = camera.to_plane(mouse_),
            .reach = 0.45f * em() / camera.scale(),
            .grid = (modifiers_ & KMOD_CTRL) != 0 ? 1 : panel.state.grid,
            .extends = (modifiers_ & KMOD_SHIFT) != 0,
            .clicks = clicks};
}

void EditorInput::apply_event(EditorPanel& panel, const SDL_Event& event) {
    MapCamera& camera = panel.state.camera;
    switch (event.type) {
        case SDL_KEYUP: modifiers_ = event.key.keysym.mod; break;
        case SDL_KEYDOWN:
            modifiers_ = event.key.keysym.mod;
            panel.state.message = {};
            press_key(panel, event.key.keysym);
            break;
        case SDL_MOUSEMOTION: {
            const Vec2 before =
                std::exchange(mouse_, backend_.to_pixels({event.motion.x, event.motion.y}));
            if (pan_start_) camera.look_at(camera.centre() + (before - mouse_) / camera.scale());
            panel.state.tools.move(panel.level(), pointer_at(panel));
            break;
        }
        case SDL_MOUSEWHEEL:
            if (camera.area.holds(mouse_))
                camera.zoom_by(std::pow(1.2f, static_cast<float>(event.wheel.y)), mouse_);
            break;
        default: apply_button(panel, event.button);
    }
}

// The left button works the tool. The others pan, and a right click backs out as Esc does.
void EditorInput::apply_button(EditorPanel& panel, const SDL_MouseButtonEvent& button) {
    MapTools& tools = panel.state.tools;
    mouse_ = backend_.to_pixels({button.x, button.y});
    const bool is_left = button.button == SDL_BUTTON_LEFT;
    if (button.type == SDL_MOUSEBUTTONDOWN) {
        if (!panel.state.camera.area.holds(mouse_)) return;
        panel.state.message = {};
        if (is_left) {
            tools.press(panel.level(), pointer_at(panel, button.clicks));
        } else {
            pan_start_ = mouse_;
        }
    } else if (is_left) {
        tools.release(panel.level(), pointer_at(panel));
    } else if (const auto start = std::exchange(pan_start_, std::nullopt)) {
        if (button.button == SDL_BUTTON_RIGHT && length(mouse_ - *start) < em() / 3)
            tools.back_out(panel.level());
    }
}

}  // namespace toroids::editor

// Lays out the editor's panels, and gives the mouse and the keys to the map.
//
// The map takes SDL's events one by one. ImGui samples the mouse once a frame, and on a slow frame
// would put a quick click in the wrong place.
#include "client/editor_ui/editor_ui.hpp"

#include "client/editor_ui/editor_panels.hpp"
#include "client/lab/imgui_backend.hpp"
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
    if (tools.is_dragging()) return;
    if (code >= SDLK_RIGHT && code <= SDLK_UP) nudge_selection(panel, code, modifiers != 0);
    for (const EditorAction& action : editor_actions()) {
        if (action.key == code && action.modifiers == modifiers) action.run(panel);
    }
    for (const ToolDef& tool : tool_defs()) {
        if (tool.key == code && modifiers == 0) tools.choose(panel.level(), tool.tool);
    }
}

// Returns the boxes that need a background.
std::vector<ai::Box> lay_out_editor(EditorPanel& panel, Vec2 pixels) {
    show_editor_menus(panel);
    const float top = ImGui::GetFrameHeight();
    const float bar = top + 2 * ImGui::GetStyle().WindowPadding.y;
    const float left = std::round(8.2f * em());
    const float inspector_ems = panel.state.tab == InspectorTab::Text ? 40 : 23;
    const float right = std::round(pixels.x - std::min(inspector_ems * em(), 0.44f * pixels.x));
    const float results = std::round(pixels.y - std::min(7.4f * em(), 0.25f * pixels.y));
    const float split = std::round(left + 0.54f * (right - left));
    MapCamera& camera = panel.state.camera;
    camera.area = {{left, top + bar}, {right, results - bar}};
    camera.arena = panel.level().plane().size();
    show_panel("map", camera.area, [&] { show_map(panel); });

    std::vector<ai::Box> boxes;
    const auto add = [&](const char* name, ai::Box box, void (*contents)(EditorPanel&),
                         bool scrolls) {
        show_panel(
            name, boxes.emplace_back(box), [&] { contents(panel); },
            scrolls ? 0 : ImGuiWindowFlags_NoScrollbar);
    };
    add("tools", {{0, top}, {left, pixels.y}}, show_tool_palette, true);
    add("toolbar", {{left, top}, {right, top + bar}}, show_toolbar, false);
    add("status", {{left, results - bar}, {right, results}}, show_status_line, false);
    add("findings", {{left, results}, {split, pixels.y}}, show_findings, true);
    add("seeds", {{split, results}, {right, pixels.y}}, show_seed_results, true);
    add("inspector", {{right, top}, pixels}, show_editor_inspector, false);
    show_dialogs(panel);
    return boxes;
}

class EditorUi final : public PanelUi {
public:
    EditorUi(SDL_Window* window, SDL_Renderer* renderer, const Font& font)
        : backend_(window, renderer, font) {
        ImGui::GetIO().ConfigDragClickToInputText = true;
    }

    bool is_shown(const GameClient& client) const override {
        return client.current<EditorScreen>() != nullptr;
    }

    bool handle_event(const SDL_Event& event) override {
        backend_.handle(event);
        const bool is_mouse = event.type >= SDL_MOUSEMOTION && event.type <= SDL_MOUSEWHEEL;
        if (event.type == SDL_KEYDOWN) return handle_key(event);
        const bool is_for_popup =
            (event.type == SDL_MOUSEBUTTONDOWN || event.type == SDL_MOUSEWHEEL) && has_open_popup();
        // Of a run of moves, only the last matters.
        if (event.type == SDL_MOUSEMOTION && !events_.empty() && events_.back().type == event.type)
            events_.pop_back();
        if ((is_mouse || event.type == SDL_KEYUP) && !is_for_popup) events_.push_back(event);
        return is_mouse && event.type != SDL_MOUSEBUTTONUP;
    }

    void update(GameClient& client, float /*lag*/) override {
        EditorScreen& screen = *client.current<EditorScreen>();
        EditorPanel panel{screen, screen.state(), state_, client.notice()};
        const auto run = [&](const EditorCommand& command) {
            if (is_shown(client)) screen.attempt([&] { command(panel); });
        };
        // Events go first, so that this frame shows what they did.
        const std::vector<TomlPath> selection = panel.level().selection();
        for (const SDL_Event& event : std::exchange(events_, {}))
            run([&](EditorPanel&) { apply_event(panel, event); });
        if (selection != panel.level().selection() && panel.state.tab != InspectorTab::Text)
            panel.state.tab = InspectorTab::Items;
        screen.update();

        backend_.begin_frame(client.window().pixels, client.settings().text_factor());
        state_.pointer = is_on_map(panel) ? std::optional(pointer_at(panel)) : std::nullopt;
        backgrounds_ = lay_out_editor(panel, client.window().pixels);
        backend_.end_frame();
        for (const EditorCommand& command : std::exchange(panel.commands, {})) {
            panel.state.message = {};
            run(command);
        }
        if (!ImGui::IsAnyItemActive() && !panel.state.tools.is_dragging())
            panel.level().end_gesture();
    }

    void draw() override { backend_.draw(backgrounds_); }

private:
    bool handle_key(const SDL_Event& event) {
        const SDL_Keysym& key = event.key.keysym;
        if (key.sym == SDLK_F11) return false;
        const bool is_saving = key.sym == SDLK_s && (key.mod & (KMOD_CTRL | KMOD_GUI)) != 0;
        const bool is_function_key = key.sym >= SDLK_F1 && key.sym <= SDLK_F12;
        if (key.sym == SDLK_ESCAPE && close_popups()) return true;
        if (has_open_popup() || (ImGui::GetIO().WantTextInput && !is_saving && !is_function_key))
            return true;
        if (!is_function_key || event.key.repeat == 0) events_.push_back(event);
        return true;
    }

    bool is_on_map(const EditorPanel& panel) const {
        return panel.state.tools.is_dragging() || (panel.state.camera.area.holds(mouse_) &&
                                                   !has_open_popup() && !ImGui::IsAnyMouseDown());
    }

    MapPointer pointer_at(const EditorPanel& panel, int clicks = 1) const {
        const MapCamera& camera = panel.state.camera;
        return {.at = camera.to_plane(mouse_),
                .reach = 0.45f * em() / camera.scale(),
                .grid = (modifiers_ & KMOD_CTRL) != 0 ? 1 : panel.state.grid,
                .extends = (modifiers_ & KMOD_SHIFT) != 0,
                .clicks = clicks};
    }

    void apply_event(EditorPanel& panel, const SDL_Event& event) {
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
                if (pan_start_)
                    camera.look_at(camera.centre() + (before - mouse_) / camera.scale());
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
    void apply_button(EditorPanel& panel, const SDL_MouseButtonEvent& button) {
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

    ImGuiBackend backend_;
    EditorPanelState state_;
    std::vector<ai::Box> backgrounds_;
    std::vector<SDL_Event> events_;
    Vec2 mouse_{-1, -1};  // In pixels.
    int modifiers_ = KMOD_NONE;
    std::optional<Vec2> pan_start_;
};

}  // namespace
}  // namespace toroids::editor

namespace toroids {

std::unique_ptr<PanelUi> make_editor_ui(SDL_Window* window, SDL_Renderer* renderer,
                                        const Font& font) {
    return std::make_unique<editor::EditorUi>(window, renderer, font);
}

}  // namespace toroids

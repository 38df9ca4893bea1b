// Lays out the editor's panels, and runs their commands.
#include "client/editor_ui/editor_ui.hpp"

#include "client/editor_ui/editor_input.hpp"

namespace toroids::editor {
namespace {

// Returns the boxes that need a background.
std::vector<ai::Box> lay_out_editor(EditorPanel& panel, Vec2 pixels) {
    show_editor_menus(panel);
    const float top = ImGui::GetFrameHeight();
    const float bar = top + 2 * ImGui::GetStyle().WindowPadding.y;
    const float left = std::round(8.2f * em());
    const float inspector_ems = panel.state.tab == InspectorTab::Text ? 40 : 23;
    const float right = std::round(pixels.x - std::min(inspector_ems * em(), 0.44f * pixels.x));
    const float results = std::round(pixels.y - std::min(7.4f * em(), 0.25f * pixels.y));
    const float split = std::round(left + 0.5f * (right - left));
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
        // ImGui would take Esc as an order to drop all that has been typed in the field.
        if (event.type == SDL_KEYDOWN && event.key.keysym.sym == SDLK_ESCAPE && !has_open_popup() &&
            ImGui::GetIO().WantTextInput) {
            release_active_widget();
            return true;
        }
        backend_.handle(event);
        return input_.queue(event);
    }

    void update(GameClient& client, float /*lag*/) override {
        EditorScreen& screen = *client.current<EditorScreen>();
        EditorPanel panel{screen, screen.state(), state_, client.notice()};
        // Events go first, so that this frame shows what they did.
        input_.apply(panel);
        screen.update();
        // A field that is being typed in would put its own text back over a change from elsewhere.
        if (panel.level().revision() != shown_revision_) release_active_widget();

        backend_.begin_frame(client.window().pixels, client.settings().text_factor());
        state_.pointer = input_.pointer(panel);
        backgrounds_ = lay_out_editor(panel, client.window().pixels);
        backend_.end_frame();
        for (const EditorCommand& command : std::exchange(panel.commands, {})) {
            panel.state.message = {};
            if (is_shown(client)) screen.attempt([&] { command(panel); });
        }
        if (!ImGui::IsAnyItemActive() && !panel.state.tools.is_dragging())
            panel.level().end_gesture();
        shown_revision_ = panel.level().revision();
    }

    void draw() override { backend_.draw(backgrounds_); }

private:
    ImGuiBackend backend_;
    EditorInput input_{backend_};
    EditorPanelState state_;
    std::vector<ai::Box> backgrounds_;
    std::size_t shown_revision_ = 0;
};

}  // namespace
}  // namespace toroids::editor

namespace toroids {

std::unique_ptr<PanelUi> make_editor_ui(SDL_Window* window, SDL_Renderer* renderer,
                                        const Font& font) {
    return std::make_unique<editor::EditorUi>(window, renderer, font);
}

}  // namespace toroids

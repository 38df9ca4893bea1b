#include "client/lab/lab_ui.hpp"

#include <imgui.h>

#include "client/lab/imgui_backend.hpp"
#include "client/lab/panels.hpp"
#include "client/screens/playback/lab_screen.hpp"

namespace toroids {
namespace {

using namespace lab;

bool is_shortcut(const SDL_Keysym& key, bool is_paused) {
    const SDL_Scancode code = key.scancode;
    return (code >= SDL_SCANCODE_F3 && code <= SDL_SCANCODE_F9) || code == SDL_SCANCODE_PAGEUP ||
           code == SDL_SCANCODE_PAGEDOWN || code == SDL_SCANCODE_HOME || code == SDL_SCANCODE_END ||
           (is_paused && (code == SDL_SCANCODE_LEFT || code == SDL_SCANCODE_RIGHT));
}

void select_next_ship(LabPanelContext& panel, std::ptrdiff_t step) {
    const std::vector<Ship>& ships = panel.match().world.ships;
    if (ships.empty()) return;
    const std::ptrdiff_t count = std::ssize(ships);
    const std::ptrdiff_t none = step > 0 ? -1 : 0;
    const std::ptrdiff_t from = panel.ship() ? panel.ship() - ships.data() : none;
    panel.select(track_of((ships.begin() + (from + step + count) % count)->id));
}

void handle_shortcut(LabPanelContext& panel, const SDL_Keysym& key) {
    const bool shift = (key.mod & KMOD_SHIFT) != 0;
    const Ticks second{ticks_per_second};
    switch (key.scancode) {
        case SDL_SCANCODE_F3: select_next_ship(panel, -1); break;
        case SDL_SCANCODE_F4: select_next_ship(panel, 1); break;
        case SDL_SCANCODE_F5: panel.lab_state.is_paused = !panel.lab_state.is_paused; break;
        case SDL_SCANCODE_F6:
        case SDL_SCANCODE_LEFT: panel.seek(panel.now() - (shift ? second : Ticks{1})); break;
        case SDL_SCANCODE_F7:
        case SDL_SCANCODE_RIGHT:
            panel.commands.push_back(shift ? LabCommand(lab_command::SeekTo{panel.now() + second})
                                           : lab_command::StepOneTick{});
            break;
        case SDL_SCANCODE_F8: panel.commands.emplace_back(lab_command::ResumeFromHere{}); break;
        case SDL_SCANCODE_F9:
            panel.commands.emplace_back(lab_command::ResumeFromHere{.takes_controls = true});
            break;
        case SDL_SCANCODE_PAGEUP:
            panel.lab_state.speed = speed_after(panel.lab_state.speed, 1);
            break;
        case SDL_SCANCODE_PAGEDOWN:
            panel.lab_state.speed = speed_after(panel.lab_state.speed, -1);
            break;
        case SDL_SCANCODE_HOME: panel.seek({}); break;
        case SDL_SCANCODE_END: panel.seek(panel.history().end()); break;
        default: break;
    }
}

// Builds the menu bar and the panels, with the inspector on the right and the timeline under the
// arena. Returns the boxes of the timeline and the inspector.
std::array<ai::Box, 2> lay_out_panels(LabPanelContext& panel, Vec2 pixels) {
    show_menu_bar(panel);
    const float top = ImGui::GetFrameHeight();
    const float split = std::round(pixels.x - std::min(28 * em(), 0.5f * pixels.x));
    const float timeline_top = std::round(pixels.y - std::min(14 * em(), 0.4f * pixels.y));
    panel.lab_state.zoom_view.area = {{0, top}, {split, timeline_top}};
    const std::array boxes{ai::Box{{0, timeline_top}, {split, pixels.y}},
                           ai::Box{{split, top}, pixels}};
    show_panel("field", panel.lab_state.zoom_view.area, [&] { arena_panel(panel); });
    show_panel("timeline", boxes[0], [&] { timeline_panel(panel); });
    show_panel("inspector", boxes[1], [&] { inspector_panel(panel); });
    return boxes;
}

class LabUi final : public PanelUi {
public:
    LabUi(SDL_Window* window, SDL_Renderer* renderer, const Font& font)
        : backend_(window, renderer, font) {}

    bool is_shown(const GameClient& client) const override {
        return client.current<LabScreen>() != nullptr;
    }
    bool handle_event(const SDL_Event& event) override;
    void update(GameClient& client, float lag) override;
    void draw() override { backend_.draw(backgrounds_); }

private:
    ImGuiBackend backend_;
    LabPanelState panel_state_;
    std::array<ai::Box, 2> backgrounds_;
    std::vector<SDL_Keysym> shortcuts_;
    bool is_paused_ = true;
};

bool LabUi::handle_event(const SDL_Event& event) {
    backend_.handle(event);
    if (event.type != SDL_KEYDOWN) return event.type == SDL_MOUSEBUTTONDOWN;
    const SDL_Keysym& key = event.key.keysym;
    const bool is_function_key =
        key.scancode >= SDL_SCANCODE_F1 && key.scancode <= SDL_SCANCODE_F12;
    if (ImGui::GetIO().WantTextInput && !is_function_key) return true;
    if (key.scancode == SDL_SCANCODE_ESCAPE && close_popups()) return true;
    if (!is_shortcut(key, is_paused_)) return false;
    shortcuts_.push_back(key);
    return true;
}

void LabUi::update(GameClient& client, float lag) {
    LabScreen& screen = *client.current<LabScreen>();
    const Vec2 pixels = client.window().pixels;
    backend_.begin_frame(pixels, client.settings().text_factor());
    LabPanelContext context{.session = client.session(),
                            .lab_state = client.lab_state(),
                            .state = panel_state_,
                            .notice = client.notice(),
                            .scene_folder = client.store().folder().value_or(".") / "levels",
                            .lag = client.lab_state().is_paused ? 0 : lag};
    backgrounds_ = lay_out_panels(context, pixels);
    backend_.end_frame();

    const auto execute_commands = [&] {
        for (const LabCommand& command : std::exchange(context.commands, {}))
            screen.execute(command);
    };
    execute_commands();
    for (const SDL_Keysym& key : std::exchange(shortcuts_, {})) {
        if (!is_shown(client)) break;
        handle_shortcut(context, key);
        execute_commands();
    }
    if (is_shown(client)) follow_selection(context);
    is_paused_ = client.lab_state().is_paused;
}

}  // namespace

std::unique_ptr<PanelUi> make_lab_ui(SDL_Window* window, SDL_Renderer* renderer, const Font& font) {
    return std::make_unique<LabUi>(window, renderer, font);
}

}  // namespace toroids

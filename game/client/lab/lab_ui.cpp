#include "client/lab/lab_ui.hpp"

#include <imgui.h>
#include <imgui_internal.h>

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

void select_next_ship(PanelContext& s, std::ptrdiff_t step) {
    const std::vector<Ship>& ships = s.match().world.ships;
    if (ships.empty()) return;
    const std::ptrdiff_t count = std::ssize(ships);
    const std::ptrdiff_t none = step > 0 ? -1 : 0;
    const std::ptrdiff_t from = s.ship() ? s.ship() - ships.data() : none;
    s.select(track_of((ships.begin() + (from + step + count) % count)->id));
}

void use_shortcut(PanelContext& s, const SDL_Keysym& key) {
    const bool shift = (key.mod & KMOD_SHIFT) != 0;
    const Ticks second{ticks_a_second};
    switch (key.scancode) {
        case SDL_SCANCODE_F3: select_next_ship(s, -1); break;
        case SDL_SCANCODE_F4: select_next_ship(s, 1); break;
        case SDL_SCANCODE_F5: s.study.is_paused = !s.study.is_paused; break;
        case SDL_SCANCODE_F6:
        case SDL_SCANCODE_LEFT: s.seek(s.now() - (shift ? second : Ticks{1})); break;
        case SDL_SCANCODE_F7:
        case SDL_SCANCODE_RIGHT:
            s.wishes.push_back(shift ? LabCommand(lab_command::SeekTo{s.now() + second})
                                     : lab_command::StepOneTick{});
            break;
        case SDL_SCANCODE_F8: s.wishes.emplace_back(lab_command::ResumeFromHere{}); break;
        case SDL_SCANCODE_F9:
            s.wishes.emplace_back(lab_command::ResumeFromHere{.takes_controls = true});
            break;
        case SDL_SCANCODE_PAGEUP: s.study.speed = speed_after(s.study.speed, 1); break;
        case SDL_SCANCODE_PAGEDOWN: s.study.speed = speed_after(s.study.speed, -1); break;
        case SDL_SCANCODE_HOME: s.seek({}); break;
        case SDL_SCANCODE_END: s.seek(s.history().end()); break;
        default: break;
    }
}

void panel(const char* name, const ai::Box& box, PanelContext& s, void (*contents)(PanelContext&)) {
    ImGui::SetNextWindowPos(im(box.low));
    ImGui::SetNextWindowSize(im(box.high - box.low));
    if (ImGui::Begin(name, nullptr,
                     ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoMove |
                         ImGuiWindowFlags_NoScrollWithMouse |
                         ImGuiWindowFlags_NoBringToFrontOnFocus))
        contents(s);
    ImGui::End();
}

// Builds the menu bar and the panels, with the inspector on the right and the timeline under the
// arena. Returns the boxes of the timeline and the inspector.
std::array<ai::Box, 2> lay_out(PanelContext& s, Vec2 pixels) {
    menu_bar(s);
    const float top = ImGui::GetFrameHeight();
    const float split = std::round(pixels.x - std::min(28 * em(), 0.5f * pixels.x));
    const float timeline_top = std::round(pixels.y - std::min(14 * em(), 0.4f * pixels.y));
    s.study.lens.area = {{0, top}, {split, timeline_top}};
    const std::array boxes{ai::Box{{0, timeline_top}, {split, pixels.y}},
                           ai::Box{{split, top}, pixels}};
    panel("field", s.study.lens.area, s, field);
    panel("timeline", boxes[0], s, timeline);
    panel("inspector", boxes[1], s, inspector);
    return boxes;
}

}  // namespace

struct LabUi::LabUiParts {
    ImGuiBackend backend;
    PanelState recall;
    std::array<ai::Box, 2> grounds;
    std::vector<SDL_Keysym> shortcuts;
    bool is_paused = true;
};

LabUi::LabUi(SDL_Window* window, SDL_Renderer* renderer, const Font& font)
    : parts_(new LabUiParts{ImGuiBackend(window, renderer, font)}) {}

LabUi::~LabUi() = default;

bool LabUi::takes(const SDL_Event& event) {
    parts_->backend.handle(event);
    if (event.type != SDL_KEYDOWN) return event.type == SDL_MOUSEBUTTONDOWN;
    const SDL_Keysym& key = event.key.keysym;
    const bool is_function_key =
        key.scancode >= SDL_SCANCODE_F1 && key.scancode <= SDL_SCANCODE_F12;
    if (ImGui::GetIO().WantTextInput && !is_function_key) return true;
    if (key.scancode == SDL_SCANCODE_ESCAPE &&
        !ImGui::GetCurrentContext()->OpenPopupStack.empty()) {
        ImGui::ClosePopupToLevel(0, true);
        return true;
    }
    if (!is_shortcut(key, parts_->is_paused)) return false;
    parts_->shortcuts.push_back(key);
    return true;
}

void LabUi::update(GameClient& client, float lag) {
    LabScreen& screen = *client.current<LabScreen>();
    const auto is_open = [&] { return client.current<LabScreen>() != nullptr; };
    const Vec2 pixels = client.window().pixels;
    const float height = std::clamp(std::min(pixels.y / 76, pixels.x / 135), 8.6f, 30.0f);
    parts_->backend.begin(pixels, std::round(height * client.settings().text_factor()));
    PanelContext sitting{.session = client.session(),
                         .study = client.lab_state(),
                         .recall = parts_->recall,
                         .notice = client.notice(),
                         .folder = client.store().folder().value_or(".") / "levels",
                         .lag = client.lab_state().is_paused ? 0 : lag};
    parts_->grounds = lay_out(sitting, pixels);
    parts_->backend.end();

    const auto grant = [&] {
        for (const LabCommand& wish : std::exchange(sitting.wishes, {})) screen.execute(wish);
    };
    grant();
    for (const SDL_Keysym& key : std::exchange(parts_->shortcuts, {})) {
        if (!is_open()) break;
        use_shortcut(sitting, key);
        grant();
    }
    if (is_open()) follow_selection(sitting);
    parts_->is_paused = client.lab_state().is_paused;
}

void LabUi::draw() { parts_->backend.draw(parts_->grounds); }

}  // namespace toroids

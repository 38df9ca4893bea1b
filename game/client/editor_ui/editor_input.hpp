// Gives the keys to the editor's commands, and the mouse to the map's tools and its camera.
//
// It takes SDL's events one by one. ImGui samples the mouse once a frame, and on a slow frame would
// put a quick click in the wrong place.
#pragma once

#include "client/editor_ui/editor_panels.hpp"
#include "client/lab/imgui_backend.hpp"

namespace toroids::editor {

class EditorInput {
public:
    /// `backend` must outlive this.
    explicit EditorInput(const ImGuiBackend& backend) : backend_(backend) {}

    /// Keeps the event, unless it is for a text field or a popup. Returns true if the game should
    /// ignore it.
    bool queue(const SDL_Event& event);
    void apply(EditorPanel& panel);
    /// Returns nothing unless the mouse is on the map, or drags from it.
    std::optional<MapPointer> pointer(const EditorPanel& panel) const;

private:
    bool queue_key(const SDL_Event& event);
    MapPointer pointer_at(const EditorPanel& panel, int clicks = 1) const;
    void apply_event(EditorPanel& panel, const SDL_Event& event);
    void apply_button(EditorPanel& panel, const SDL_MouseButtonEvent& button);

    const ImGuiBackend& backend_;
    std::vector<SDL_Event> events_;
    Vec2 mouse_{-1, -1};  // In pixels.
    int modifiers_ = KMOD_NONE;
    std::optional<Vec2> pan_start_;
};

}  // namespace toroids::editor

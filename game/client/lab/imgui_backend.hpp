// A Dear ImGui back end for an SDL renderer. It works in pixels, and uses the game's own font and
// colours.
#pragma once

#include <span>
#include <vector>

#include "client/render/sdl_pointer.hpp"
#include "content/media/font.hpp"
#include "toroids/ai/space/space.hpp"

namespace toroids::lab {

/// Owns the ImGui context, so only one instance may exist at a time.
class ImGuiBackend {
public:
    ImGuiBackend(SDL_Window* window, SDL_Renderer* renderer, const Font& font);
    ~ImGuiBackend();
    ImGuiBackend(const ImGuiBackend&) = delete;
    ImGuiBackend(ImGuiBackend&&) = delete;
    ImGuiBackend& operator=(const ImGuiBackend&) = delete;
    ImGuiBackend& operator=(ImGuiBackend&&) = delete;

    void handle(const SDL_Event& event);
    /// `pixels` is the window's size, which sets the size of text. `text_factor` scales that.
    void begin_frame(Vec2 pixels, float text_factor);
    void end_frame();
    /// Draws the frame that was last ended. Its windows are transparent, over the plain rectangles
    /// in `backgrounds`. With no GPU, those are far quicker than ImGui's own window backgrounds,
    /// which are textured and blended.
    void draw(std::span<const ai::Box> backgrounds) const;
    /// Converts a position in one of SDL's mouse events.
    Vec2 to_pixels(SDL_Point point) const;

private:
    void make_font();

    SDL_Renderer* renderer_;
    const Font& font_;
    float text_height_ = 0;
    float pixels_per_point_ = 1;
    SdlUniquePtr<SDL_Texture> texture_;
    std::vector<SDL_Event> deferred_key_ups_;
};

/// Whether a menu, a list or a dialogue is open.
bool has_open_popup();
/// Returns false if none was open.
bool close_popups();
/// Ends any typing or dragging in a widget.
void release_active_widget();

}  // namespace toroids::lab
